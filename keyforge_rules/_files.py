"""Where our files live, and how to write one without ever leaving half of it."""

from __future__ import annotations

import contextlib
import os
from pathlib import Path

from keyforge_rules.errors import FileError


def bundled(folder: str) -> Path:
    """The `grammar` or `cards` folder: inside the package in a wheel, beside it in a checkout."""
    package = Path(__file__).resolve().parent
    inside = package / "_data" / folder
    return inside if inside.is_dir() else package.parent / folder


def cache_folder() -> Path:
    """Where results that can be worked out again are kept."""
    if override := os.environ.get("KEYFORGE_RULES_CACHE"):
        return Path(override)
    from platformdirs import user_cache_path

    return user_cache_path("keyforge-rules")


def data_folder() -> Path:
    """Where downloaded packs are kept."""
    if override := os.environ.get("KEYFORGE_RULES_DATA"):
        return Path(override)
    from platformdirs import user_data_path

    return user_data_path("keyforge-rules")


def write_atomically(path: str | os.PathLike[str], content: str | bytes) -> None:
    """Replace the file in one step, so that a crash or a full disk leaves the old one whole."""
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".{target.name}.{os.urandom(6).hex()}.tmp")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("xb") as file:
            file.write(content.encode() if isinstance(content, str) else content)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            draft.chmod(target.stat().st_mode)
        draft.replace(target)
    except OSError as error:
        raise FileError(path, f"cannot be written: {error.strerror or error}") from None
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()
