"""The public API: pinned, documented, and cheap to import.

A line of api.txt may never go or change once released. To add lines: `python tests/test_api.py`.
"""

import dataclasses
import inspect
import re
import subprocess
import sys
import typing
from pathlib import Path

import pytest
import typer
import typing_extensions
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


def is_constructible(cls):
    """Not a protocol, nor a class that only its own class methods can make."""
    return typing.Protocol not in cls.__bases__ and "_" not in {
        name[0] for name in inspect.signature(cls.__init__).parameters
    }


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
        if key == "__init__" and not is_constructible(cls):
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
    assert name in set(re.findall(r"\w+", pages if is_error else examples)), "no docs example uses it"
    assert thing.__doc__
    if inspect.isclass(thing):
        bare = [
            key for key in functions_of(thing) if key[0] != "_" and not inspect.getdoc(getattr(thing, key))
        ]
        assert bare == []


def functions_of(thing):
    """A public function, or a public class's methods and properties, by name."""
    if not inspect.isclass(thing):
        return {thing.__name__: inspect.unwrap(thing)}
    found = {}
    for key, member in vars(thing).items():
        member = getattr(member, "fget", None) or getattr(member, "func", None) or inspect.unwrap(member)
        if (key[0] != "_" or key == "__init__") and inspect.isfunction(member):
            found[key] = member
    return found


def classes_in(annotation):
    """A TypedDict is given as a plain dict, so it needs no name."""
    if inspect.isclass(annotation) and not typing_extensions.is_typeddict(annotation):
        yield annotation
    for part in annotation if isinstance(annotation, list) else typing.get_args(annotation):
        yield from classes_in(part)


@pytest.mark.parametrize("name", keyforge_rules.__all__)
def test_no_private_class_is_taken_or_given(name):
    public = {key: getattr(module, key) for module in (effects, keyforge_rules) for key in module.__all__}
    thing = public[name]
    # Some modules import these for the type checker alone.
    late = {key: public[key] for key in keyforge_rules.__all__} | {
        "Ability": effects.Ability,
        "Effect": effects.Effect,
        "Figure": object,
    }
    for part in (thing, *functions_of(thing).values()):
        for key, annotation in typing.get_type_hints(part, localns=late).items():
            ours = {cls for cls in classes_in(annotation) if cls.__module__.startswith("keyforge_rules")}
            assert key[0] == "_" or [cls for cls in ours if cls not in public.values()] == [], (part, key)


def test_importing_the_package_imports_nothing_heavy():
    code = "import sys, keyforge_rules; print({'pydantic', 'lark', 'httpx', 'rich'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "set()\n"


def test_the_effects_are_an_attribute_of_the_package():
    subprocess.run([sys.executable, "-c", "import keyforge_rules; keyforge_rules.effects.Gain"], check=True)


def test_an_unknown_name_is_an_attribute_error():
    with pytest.raises(AttributeError, match="no attribute 'Nothing'"):
        _ = keyforge_rules.Nothing


if __name__ == "__main__":
    PINNED.write_text("".join(f"{line}\n" for line in sorted(surface())), encoding="utf-8")
