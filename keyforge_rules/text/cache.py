"""Results kept on disk as JSON. A damaged or read-only cache costs time and nothing else."""

from __future__ import annotations

import contextlib
import hashlib
import json
import os
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

from keyforge_rules._files import bundled, cache_folder, write_atomically
from keyforge_rules.errors import FileError

_ENCODER = json.JSONEncoder(separators=(",", ":"), check_circular=False)


def digest(*parts: str | bytes) -> str:
    """A short, stable hash."""
    hasher = hashlib.blake2b(digest_size=10)
    for part in parts:
        hasher.update(part.encode(errors="surrogatepass") if isinstance(part, str) else part)
        hasher.update(b"\0")
    return hasher.hexdigest()


def digest_of_files(paths: Iterable[Path]) -> str:
    """A hash of what the files hold."""
    return digest(*(path.read_bytes() for path in sorted(paths)))


@cache
def language_version() -> str:
    """Changes with the grammar, the reader's code and the AST."""
    here = Path(__file__).parent
    reader = (path for path in here.rglob("*.py") if "printing" not in path.relative_to(here).parts)
    return digest_of_files([*bundled("grammar").rglob("*.*"), *reader, *here.parent.glob("effects/*.py")])


def has(name: str) -> bool:
    """Whether something, sound or not, is stored under the name."""
    return os.path.exists(_path(name))


def load(name: str) -> Any:
    """What was stored under the name, or None."""
    try:
        with open(_path(name), "rb", buffering=0) as file:
            checksum, _, content = file.read().partition(b",")
        return json.loads(content[:-1]) if checksum == _checksum(content[:-1]) else None
    except (OSError, ValueError):
        return None


def store(name: str, data: object) -> None:
    """Keep the data, if the disk allows. The checksum makes a sync to disk needless."""
    path, content = _path(name), _ENCODER.encode(data).encode()
    entry = b"%s,%s]" % (_checksum(content), content)
    with contextlib.suppress(OSError, FileError):
        try:
            _create(path, entry)
        except FileNotFoundError:
            os.makedirs(os.path.dirname(path), exist_ok=True)
            _create(path, entry)
        except FileExistsError:  # another process may be reading it
            write_atomically(path, entry)


def _create(path: str, content: bytes) -> None:
    with open(path, "xb", buffering=0) as file:
        file.write(content)


def _path(name: str) -> str:
    return f"{cache_folder()}/{name}.json"


def _checksum(content: bytes) -> bytes:
    return f'["{digest(content)}"'.encode()
