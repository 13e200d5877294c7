"""Getting the official packs, which are not ours to ship, into the user's data folder."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

from keyforge_rules._files import write_atomically
from keyforge_rules.catalog.card_files import parse_card_file
from keyforge_rules.catalog.download import NoAnswerError, RefusedError, download
from keyforge_rules.catalog.library import packs_folder
from keyforge_rules.catalog.names import OFFICIAL_SETS, listed
from keyforge_rules.documents import read_bytes
from keyforge_rules.errors import FetchError, FileError

PACKS_URL = "https://raw.githubusercontent.com/keyteki/keyteki/master/master-vault-data/packs"
_GIVE_UP_AFTER = 2  # packs, if the server has answered for none


@dataclass(frozen=True, slots=True)
class FetchedPack:
    """What became of one pack. If it has an `error`, any earlier copy is still in place."""

    code: str
    path: Path
    cards: int = 0
    error: str | None = None


def fetch(
    source: str | os.PathLike[str] | None = None,
    *,
    sets: str | Iterable[str] = (),
    progress: Callable[[FetchedPack], None] | None = None,
) -> list[FetchedPack]:
    """Get the official packs, or only these `sets`, so that `Library.default` finds them.

    `source` is a base URL or a folder that has `CODE.json` files. A pack that fails for any reason is
    reported in its result, and the rest go on. `FetchError` means that the source itself is out of reach.
    """
    source = os.fspath(source or os.environ.get("KEYFORGE_RULES_PACKS_URL") or PACKS_URL)
    codes = list(dict.fromkeys(map(_official_code, listed(sets))))
    if "://" not in source:
        codes = codes or [code for code in OFFICIAL_SETS if os.path.isfile(Path(source, f"{code}.json"))]
        if not codes:
            raise FetchError(f"{source} is not a URL, nor a folder of packs such as {OFFICIAL_SETS[0]}.json")
    codes = codes or list(OFFICIAL_SETS)
    results: list[FetchedPack] = []
    unanswered = 0
    for code in codes:
        try:
            result = _fetch_pack(source, code)
        except NoAnswerError as error:
            unanswered += 1
            if unanswered > len(results) and unanswered == min(_GIVE_UP_AFTER, len(codes)):
                raise
            result = FetchedPack(code, packs_folder() / f"{code}.json", error=str(error))
        results.append(result)
        if progress:
            progress(result)
    return results


def _official_code(wanted: str) -> str:
    for code in OFFICIAL_SETS:
        if code.lower() == wanted.lower():
            return code
    raise FetchError(f'There is no official set "{wanted}". The sets are: {", ".join(OFFICIAL_SETS)}.')


def _fetch_pack(source: str, code: str) -> FetchedPack:
    target = packs_folder() / f"{code}.json"
    origin = f"{source.rstrip('/')}/{code}.json"
    try:
        content = download(origin) if "://" in source else read_bytes(origin)
        pack = parse_card_file(content, f"{code}.json")
        sound = sum(not printing.faults for printing in pack.printings)
        if not pack.official or pack.code != code or sound * 2 <= len(pack.printings):
            raise FileError(origin, f"this is not the {code} pack")
        write_atomically(target, content)
    except (RefusedError, FileError) as error:
        return FetchedPack(code, target, error=str(error))
    return FetchedPack(code, target, sound)
