"""Compiles the engine with mypyc as the wheel is built, if KEYFORGE_RULES_COMPILE=1. It needs a C compiler.

The wheel holds the same source either way. Python imports a compiled module in place of the file beside it.
"""

from __future__ import annotations

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

# What users touch stays in Python: they can subclass and pickle it, and bad input gets our own errors.
COMPILED = (
    *(f"engine/{package}/*.py" for package in ("core", "queries", "procedures", "interpreter")),
    "engine/faces.py",
    "engine/viewing.py",
    "simulation/referee.py",
)

SETUP = """
import os, sys
from mypyc.build import mypycify
from setuptools import setup

modules = mypycify(
    ["--strict", "--follow-imports=silent", "--ignore-missing-imports", *sys.argv[1:]],
    opt_level=os.environ.get("MYPYC_OPT_LEVEL", "2"),
    debug_level="0",
    group_name="keyforge_rules.engine._compiled",
)
if sys.platform == "linux":  # or each call from one function to another goes through a table
    for module in modules:
        module.extra_compile_args += ["-fno-semantic-interposition", "-fno-plt"]
setup(name="engine", packages=[], ext_modules=modules, script_args=["--quiet", "build_ext", "-b", "built"])
"""


def is_wanted() -> bool:
    return os.environ.get("KEYFORGE_RULES_COMPILE") == "1"


class CompileEngine(BuildHookInterface):
    """Adds the compiled modules to the wheel."""

    def dependencies(self) -> list[str]:
        return ["mypy>=2.5", "pydantic>=2.9,<3", "setuptools"] if is_wanted() else []

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if not is_wanted():
            return
        if version == "editable":
            raise RuntimeError("an editable install cannot be compiled: leave out --editable")
        self._folder = tempfile.TemporaryDirectory()
        work = Path(self._folder.name)
        shutil.copytree(
            Path(self.root, "keyforge_rules"),
            work / "keyforge_rules",
            ignore=shutil.ignore_patterns("text", "*.pyc"),
        )
        (work / "keyforge_rules" / "__init__.py").write_text("")  # or mypy would read the whole public API
        sources = sorted(path for pattern in COMPILED for path in (work / "keyforge_rules").glob(pattern))
        names = [str(path.relative_to(work)) for path in sources if path.name != "__init__.py"]
        subprocess.run([sys.executable, "-c", SETUP, *names], cwd=work, check=True)
        for path in (work / "built").rglob("*"):
            if path.suffix in (".so", ".pyd"):
                build_data["force_include"][str(path)] = path.relative_to(work / "built").as_posix()
        build_data.update(pure_python=False, infer_tag=True)

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        if is_wanted():
            self._folder.cleanup()
