"""Where our files live, and how to write one without ever leaving half of it."""

from __future__ import annotations

import contextlib
import os
import stat
from functools import lru_cache
from pathlib import Path

from keyforge_rules.errors import FileError


def bundled(folder: str) -> Path:
    """The `grammar` or `cards` folder: inside the package in a wheel, beside it in a checkout."""
    package = Path(__file__).resolve().parent
    inside = package / "_data" / folder
    return inside if inside.is_dir() else package.parent / folder


_path_of = lru_cache(maxsize=1)(Path)  # the cache is asked for twice with each card that is read


def cache_folder() -> Path:
    """Where results that can be worked out again are kept."""
    if override := os.environ.get("KEYFORGE_RULES_CACHE"):
        return _path_of(override)
    from platformdirs import user_cache_path

    return user_cache_path("keyforge-rules")


def data_folder() -> Path:
    """Where downloaded packs are kept."""
    if override := os.environ.get("KEYFORGE_RULES_DATA"):
        return Path(override)
    from platformdirs import user_data_path

    return user_data_path("keyforge-rules")


def write_atomically(path: str | os.PathLike[str], content: str | bytes) -> None:
    """Replace the file in one step, so that a crash or a full disk leaves the old one whole.

    A read-only file is refused. A pipe or a device, such as standard output, is written to in place.
    """
    try:
        data = content.encode() if isinstance(content, str) else content
        old = os.stat(path) if os.path.exists(path) else None
        if old and not stat.S_ISREG(old.st_mode):
            Path(path).write_bytes(data)
        elif old and not (old.st_mode & 0o222 and os.access(path, os.W_OK)):
            raise FileError(path, "cannot be written: it is read-only")
        else:
            _replace(Path(os.path.realpath(path)), data, old)
    except (OSError, ValueError) as error:
        raise FileError(path, f"cannot be written: {getattr(error, 'strerror', None) or error}") from None


def _replace(target: Path, data: bytes, old: os.stat_result | None) -> None:
    draft = target.with_name(f".{target.name[:40]}.{os.urandom(6).hex()}.tmp")
    try:
        with contextlib.suppress(FileExistsError):  # a file is in the way, which opening reports better
            target.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("xb") as file:
            if old:
                _take_after(draft, old)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()


def _take_after(draft: Path, old: os.stat_result) -> None:
    """Keep the permissions and the owner, where the disk and the user's rights allow."""
    with contextlib.suppress(OSError):
        draft.chmod(stat.S_IMODE(old.st_mode))
        if hasattr(os, "chown"):
            os.chown(draft, old.st_uid, old.st_gid)
