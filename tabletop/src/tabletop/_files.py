"""Reading a YAML file into a model, with errors that name the file, the line and the cause."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, TypeVar

import yaml
from pydantic import BaseModel, ConfigDict, StringConstraints, ValidationError
from pydantic_core import PydanticCustomError

from tabletop._errors import TabletopError

MAX_BYTES = 200_000
MAX_VALUES = 50_000  # with YAML aliases written out

Name = Annotated[str, StringConstraints(min_length=1, max_length=80, pattern=r"^[^\x00-\x1f\x7f-\x9f]*$")]
Place = Sequence[str | int]


class Model(BaseModel):
    """Input that cannot change once it is checked, and has no unknown keys."""

    model_config = ConfigDict(frozen=True, extra="forbid", coerce_numbers_to_str=True, allow_inf_nan=False)


M = TypeVar("M", bound=Model)


def mistake(place: Place, cause: str) -> PydanticCustomError:
    """An error for a model's validator to raise about a value further inside that model."""
    return PydanticCustomError("mistake", "{cause}", {"cause": cause, "place": tuple(place)})


def read(path: str | Path, model: type[M]) -> M:
    """The file's contents as that model."""
    try:
        with Path(path).open("rb") as file:
            content = file.read(MAX_BYTES + 1)
        if len(content) > MAX_BYTES:
            raise TabletopError(f"{path}: the file is over the limit of {MAX_BYTES:,} bytes")
        root = yaml.compose(content, yaml.SafeLoader)
        if not isinstance(root, yaml.MappingNode):
            raise TabletopError(f"{path}: the file must hold lines of the form `key: value`")
        _check_keys_and_size(root, path)
        return model.model_validate(yaml.safe_load(content))
    except OSError as error:
        raise TabletopError(f"{path}: {error.strerror}") from None
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise TabletopError(f"{path}:{line}: this is not YAML: {error.problem}") from None
    except yaml.reader.ReaderError as error:
        raise TabletopError(f"{path}: byte {error.position} is not text: save the file as UTF-8") from None
    except RecursionError:
        raise TabletopError(f"{path}: the file is nested too deeply") from None
    except ValidationError as error:
        first = error.errors()[0]
        place = (*first["loc"], *first.get("ctx", {}).get("place", ()))
        where = ".".join(map(str, place)) or "the file"
        raise TabletopError(f"{path}:{_line_of(root, place)}: {where}: {first['msg']}") from None
    except TabletopError:
        raise
    except ValueError as error:  # such as a value that looks like a date, and is none
        raise TabletopError(f"{path}: {error}") from None


def _check_keys_and_size(root: yaml.Node, path: str | Path) -> None:
    """Refuse a repeated key, whose first value YAML would drop, and aliases that multiply without end."""
    waiting = [root]
    for node in waiting:
        if len(waiting) > MAX_VALUES:
            raise TabletopError(f"{path}: the file is over the limit of {MAX_VALUES:,} values")
        if isinstance(node, yaml.SequenceNode):
            waiting += node.value
        elif isinstance(node, yaml.MappingNode):
            seen = set[str]()
            for key, value in node.value:
                if not isinstance(key, yaml.ScalarNode) or key.value in seen:
                    raise TabletopError(f"{path}:{key.start_mark.line + 1}: a key must be a name, given once")
                seen.add(key.value)
                waiting.append(value)


def _line_of(node: yaml.Node | None, place: Place) -> int:
    """The line of the value at that place, or of the nearest one around it."""
    line = 0
    for step in place:
        if isinstance(node, yaml.MappingNode):
            key, node = next((pair for pair in node.value if pair[0].value == str(step)), (None, None))
            line = key.start_mark.line if key else line
        elif isinstance(node, yaml.SequenceNode) and isinstance(step, int) and step < len(node.value):
            line = node.value[step].start_mark.line
            node = node.value[step]
    return line + 1
