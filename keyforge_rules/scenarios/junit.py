"""Results as JUnit XML, which CI services show."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import groupby
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from keyforge_rules.scenarios.files import ScenarioResult

_NOT_XML = re.compile("[\0-\b\v\f\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def junit_xml(results: Sequence[ScenarioResult]) -> str:
    """A suite for each file."""
    root = Element("testsuites", _totals("keyforge-rules", results))
    for path, group in groupby(results, key=lambda result: result.path):
        in_file = list(group)
        suite = SubElement(root, "testsuite", _totals(path, in_file))
        for result in in_file:
            about = {"name": result.name, "classname": path, "file": path, "line": str(result.line)}
            case = SubElement(suite, "testcase", about, time=f"{result.seconds:.3f}")
            if result.reason is not None:
                tag = "error" if result.unusable else "failure"
                SubElement(case, tag, message=result.reason.partition("\n")[0]).text = result.reason
    indent(root)
    body = _NOT_XML.sub("\N{REPLACEMENT CHARACTER}", tostring(root, "unicode"))
    return f'<?xml version="1.0" encoding="utf-8"?>\n{body}\n'


def _totals(name: str, results: Sequence[ScenarioResult]) -> dict[str, str]:
    errors = sum(result.unusable for result in results)
    return {
        "name": name,
        "tests": str(len(results)),
        "failures": str(sum(not result.passed for result in results) - errors),
        "errors": str(errors),
        "time": f"{sum(result.seconds for result in results):.3f}",
    }
