"""Ways to damage an input. Most keep its syntax, since a file that does not parse gets no further."""

from __future__ import annotations

import copy
import gzip
import io
import json
import re
import zipfile
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from random import Random
from typing import Any

import yaml

Mutator = Callable[[bytes, Random], bytes]

_MARKS = [*"\"'[]{}():,;.|#&*!>-=%/\\\n\r\t\0 xX02²٣æİß“”\ufeff\u2028\u202e\U0001f4a5"]
_SCRAPS = [*_MARKS, "\\u", "\\ud800", "<<: ", "&a ", "*a", "? ", "!!binary ", "---\n", "[" * 3000, "9" * 5000]
_NUMBERS = [
    "0",
    "1",
    "2",
    "37",
    "99",
    "999",
    "9999",
    "999999",
    "1" + "0" * 30,
    "-1",
    "2.5",
    "1e999",
    "X",
    "²",
]
_VALUES: list[Any] = [
    *(None, True, False, -1, 0, 1, 2, 99, 9999, 10**9, 10**30, 2.5, 1e308, float("inf"), float("nan")),
    *("", " ", "x", "²", "-1", "y" * 3000, "\0", "\x1b[2J", "\ud800", "İß", "a\nb", "../x", "{0}%s"),
    *([], [[]], [None], ["x"], [1], [{}], {}, {"id": {}}, {"": ""}, {"kind": "this"}),
]
_WORD = re.compile(r"\w+|\W")
_SENTENCE = re.compile(r"(?<=[.:,])\s+")
_Loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


def _few(chance: Random) -> range:
    return range(chance.choice((1, 1, 1, 2, 2, 3)))


def raw(content: bytes, chance: Random) -> bytes:
    """Bytes put in, taken out, repeated or cut off."""
    for _ in _few(chance):
        at = chance.randrange(len(content) + 1)
        end = at + chance.choice((0, 1, 1, 2, 8, 60))
        match chance.randrange(8):
            case 0:
                content = content[:at]
            case 1:
                content = content[:at] + content[at:end] * chance.choice((0, 2, 50)) + content[end:]
            case 2:
                content = content[:at] + bytes([chance.randrange(256)]) + content[end:]
            case _:
                content = content[:at] + chance.choice(_SCRAPS).encode() + content[end:]
    return content


def lines(content: bytes, chance: Random) -> bytes:
    """For tables and lists: words and lines moved or replaced, and other encodings."""
    if chance.randrange(4) == 0:
        return raw(content, chance)
    parts = chance.choice((_WORD.findall, lambda text: text.splitlines(True)))(
        content.decode(errors="replace")
    )
    for _ in _few(chance) if parts else ():
        at = chance.randrange(len(parts))
        parts[at] = chance.choice(chance.choice((parts, parts, _NUMBERS, _MARKS, ("", parts[at] * 40))))
    return "".join(parts).encode(chance.choice(("utf-8",) * 8 + ("utf-16", "cp1252")), "replace")


def wording(samples: Sequence[bytes]) -> Mutator:
    """For card text: words and clauses changed, repeated, or taken from other cards."""
    texts = [sample.decode() for sample in samples]
    words = [word for text in texts for word in text.split()]
    clauses = [clause for text in texts for clause in _SENTENCE.split(text)]

    def mutate(content: bytes, chance: Random) -> bytes:
        if chance.randrange(10) == 0:
            return raw(content, chance)
        text = content.decode(errors="replace")
        for _ in range(chance.choice((1, 1, 1, 2))):
            by_word = chance.randrange(2)
            parts = text.split(" ") if by_word else _SENTENCE.split(text)
            at = chance.randrange(len(parts))
            other = chance.choice(words if by_word else clauses)
            match chance.randrange(8):
                case 0:
                    del parts[at]
                case 1:
                    parts.insert(at, other)
                case 2:
                    joint = chance.choice((" and ", " or ", ", ", ", then ", " "))
                    parts[at] = (parts[at].rstrip(".") + joint) * chance.choice((1, 2, 5, 12)) + parts[at]
                case 3:
                    parts = [re.sub("[0-9]+", lambda _: chance.choice(_NUMBERS), " ".join(parts))]
                case 4:
                    frame = chance.choice(("({})", '"{}"', 'Each creature gains, "{}"', "**{}**"))
                    parts[at:] = [frame.format(" ".join(parts[at:]))]
                case _:
                    parts[at] = other
            text = " ".join(parts)
        return text.encode()

    return mutate


def _slots(data: Any) -> Iterator[tuple[Any, Any]]:
    for key in data if isinstance(data, dict) else range(len(data)) if isinstance(data, list) else ():
        yield data, key
        yield from _slots(data[key])


def _reshaped(data: Any, chance: Random) -> Any:
    for _ in _few(chance):
        slots = list(_slots(data))
        if not slots:
            break
        (parent, key), (donor, donated) = chance.choice(slots), chance.choice(slots)
        match chance.randrange(8):
            case 0:
                del parent[key]
            case 1 if isinstance(parent, list):
                parent += [copy.deepcopy(parent[key]) for _ in range(chance.choice((1, 3)))]
            case 1 | 2 if isinstance(parent, dict):
                parent[str(donated)] = copy.deepcopy(donor[donated])
            case 3 | 4:
                alike = [one[at] for one, at in slots if type(one[at]) is type(parent[key])]
                parent[key] = copy.deepcopy(chance.choice(alike))
            case 5 if isinstance(parent[key], str):
                parent[key] = lines(parent[key].encode(errors="replace"), chance).decode(errors="replace")
            case _:
                parent[key] = copy.deepcopy(chance.choice(_VALUES))
    return data


def json_values(content: bytes, chance: Random) -> bytes:
    """Values removed, moved or of the wrong kind."""
    if chance.randrange(6) == 0:
        return raw(content, chance)
    return json.dumps(_reshaped(json.loads(content), chance)).encode()


def game(content: bytes, chance: Random) -> bytes:
    """As for JSON, or with only values of the right type changed, which get further; the cards stay whole."""
    if chance.randrange(3) == 0:
        return json_values(content, chance)
    document = json.loads(content)
    parts = [document["game"][name] for name in ("state", "seats", "turn", "pieces", "looks", "nodes")]
    work = [value for name, value in parts[0].items() if name not in ("places", "in_play")]
    slots = list(_slots(chance.choice((*parts, work, work, work))))
    for _ in _few(chance) if slots else ():
        parent, key = chance.choice(slots)
        values = chance.choice((_VALUES, [one[at] for one, at in slots]))
        alike = [value for value in values if type(value) is type(parent[key])]
        parent[key] = copy.deepcopy(chance.choice(alike))
    return json.dumps(document).encode()


@cache
def _yaml_as_json(content: bytes) -> bytes:
    return json.dumps(yaml.load(content, _Loader)).encode()


def yaml_values(content: bytes, chance: Random) -> bytes:
    """As for JSON, which is YAML too; or the text itself is changed."""
    return json_values(_yaml_as_json(content), chance) if chance.randrange(2) else lines(content, chance)


def workbook(content: bytes, chance: Random) -> bytes:
    """One part of the archive changed, or left out."""
    if chance.randrange(6) == 0:
        return raw(content, chance)
    result = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as old, zipfile.ZipFile(result, "w") as new:
        names = old.namelist()
        victim = chance.choice(names + [name for name in names if "sheet" in name or "Strings" in name] * 6)
        for name in names:
            part = old.read(name)
            if name == victim and chance.randrange(3):
                if spots := list(re.finditer(rb'(?<==")[^"]*|(?<=>)[^<]+', part)):
                    spot = chance.choice(spots)
                    value = chance.choice((chance.choice(spots)[0], chance.choice(_NUMBERS).encode()))
                    part = part[: spot.start()] + value + part[spot.end() :]
            elif name == victim:
                part = raw(part, chance) if chance.randrange(5) else b""
            if part:
                new.writestr(zipfile.ZipInfo(name), part)
    return result.getvalue()


def recording(content: bytes, chance: Random) -> bytes:
    """As for JSON, now and then gzipped, and that damaged too."""
    content = json_values(content, chance)
    if chance.randrange(8):
        return content
    zipped = gzip.compress(content, 1, mtime=0)
    return raw(zipped, chance) if chance.randrange(2) else zipped
