"""The public API: pinned, documented, and cheap to import.

A line of api.txt may never go or change once released. To add lines: `python tests/test_api.py`.
"""

import dataclasses
import inspect
import re
import subprocess
import sys
from pathlib import Path

import pytest
import typer
from pydantic import BaseModel

import keyforge_rules
from keyforge_rules import effects
from keyforge_rules.cli.app import build

ROOT = Path(__file__).resolve().parents[1]
PINNED = Path(__file__).with_name("api.txt")


def parameters(function):
    def shown(parameter):
        simple = isinstance(parameter.default, str | int | float | tuple | None)
        default = parameter.default if simple or parameter.default is parameter.empty else ...
        return parameter.replace(annotation=parameter.empty, default=default)

    found = inspect.signature(function).parameters.values()
    return str(inspect.Signature([shown(one) for one in found if one.name != "self" and one.name[0] != "_"]))


def members(name, cls):
    ours = [base for base in cls.__mro__ if base.__module__.startswith("keyforge_rules")]
    yield f"class {name}({', '.join(base.__name__ for base in ours[1:] if base.__name__[0] != '_')})"
    if issubclass(cls, BaseModel):
        fields = [key + "?" * (not field.is_required()) for key, field in cls.model_fields.items()]
    elif dataclasses.is_dataclass(cls):
        fields = [field.name for field in dataclasses.fields(cls)]
    else:
        fields = list(getattr(cls, "_fields", ()))
    if fields := [field for field in fields if field[0] != "_"]:
        yield f"{name}: {', '.join(fields)}"
    for key, member in vars(cls).items():
        if (key[0] == "_" and (key != "__init__" or fields)) or key in fields or key.startswith("model_"):
            continue
        if inspect.isfunction(member) or isinstance(member, classmethod | staticmethod):
            yield f"{name}.{key}{parameters(getattr(cls, key))}"
        elif hasattr(member, "__get__") and not inspect.ismemberdescriptor(member):
            yield f"{name}.{key}"


def surface():
    for prefix, module in (("", keyforge_rules), ("effects.", effects)):
        for name in module.__all__:
            thing = getattr(module, name)
            if inspect.isclass(thing):
                yield from members(prefix + name, thing)
            else:
                yield prefix + name + (parameters(thing) if inspect.isfunction(inspect.unwrap(thing)) else "")
    for name, command in typer.main.get_command(build()).commands.items():
        for parameter in command.params:
            is_option = parameter.param_type_name == "option"
            yield f"keyforge-rules {name} {' '.join(parameter.opts) if is_option else parameter.name.upper()}"


def test_the_names_signatures_commands_and_flags_are_as_pinned():
    assert sorted(surface()) == PINNED.read_text(encoding="utf-8").splitlines()


@pytest.mark.parametrize("name", keyforge_rules.__all__)
def test_each_name_is_documented(name):
    thing = getattr(keyforge_rules, name)
    pages = "".join(page.read_text("utf-8") for page in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")])
    examples = "".join(re.findall(r"^```python\n(.*?)^```", pages, re.M | re.S))
    is_error = inspect.isclass(thing) and issubclass(thing, BaseException)
    assert re.search(rf"\b{name}\b", pages if is_error else examples)
    assert not (inspect.isclass(thing) or inspect.isfunction(thing)) or vars(thing).get(
        "__doc__", thing.__doc__
    )


def test_importing_the_package_imports_nothing_heavy():
    code = "import sys, keyforge_rules; print({'pydantic', 'lark', 'httpx', 'rich'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "set()\n"


def test_an_unknown_name_is_an_attribute_error():
    with pytest.raises(AttributeError, match="no attribute 'Nothing'"):
        _ = keyforge_rules.Nothing


if __name__ == "__main__":
    PINNED.write_text("".join(f"{line}\n" for line in sorted(surface())), encoding="utf-8")
