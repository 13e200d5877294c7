"""Bringing the JSON of an older saved game up to the present version, one version at a time.

Renaming in the code, a new task, and a new field or last parameter with a default all need nothing here. Any
other change to what is stored needs a step of its own, and so a new version.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, Final

Content = dict[str, Any]

# Version 1 to 2. The tasks whose last argument was a task with its first argument still to come:
_HANDED_ON: Final = ("allot", "in_any_order")
# And those whose last arguments have become the fields of one record:
_GROUPED: Final = {
    "allot": ("Allotment", "purpose room amount shares then"),
    "break_tie": ("Picking", "effect label taken refs wanted"),
    "bring_in": ("Bringing", "together player controller spot states as_token label"),
    "next_member": ("Members", "member left gathered label ordered"),
    "replace": ("Offer", "happening found tried otherwise afterwards"),
    "start_member": ("Members", "member left gathered label ordered"),
    "take": ("Picking", "effect label refs taken wanted"),
    "trade_blows": ("Clash", "used attack first_attack ignoring label outer doomed"),
}


def _from_version_1(content: Content) -> Content:
    """A task's arguments become a list of their own, and windows say more plainly what they hold."""
    state = content["state"] = _tasks_from_1(content["state"])
    if "resume" in state:
        state["resume"] = _continuation(state["resume"])
    return content


def _tasks_from_1(data: Any) -> Any:
    if isinstance(data, list):
        items = [_tasks_from_1(item) for item in data]
        if not items or not isinstance(items[0], dict) or "task" not in items[0]:
            return items
        function, *arguments = items
        if function["task"] in _HANDED_ON:
            arguments[-1] = _continuation(arguments[-1])
        elif function["task"] in ("window", "resolve_next"):
            done_at = -1 if function["task"] == "window" else -2
            arguments[done_at] = [_resolved_from_1(*identity) for identity in arguments[done_at]]
        if function["task"] in _GROUPED:
            record, names = _GROUPED[function["task"]]
            fields = names.split()
            arguments[-len(fields) :] = [{record: dict(zip(fields, arguments[-len(fields) :], strict=True))}]
        return [function, arguments]
    if not isinstance(data, dict):
        return data
    data = {key: _tasks_from_1(value) for key, value in data.items()}
    if entry := data.get("Entry"):
        entry["then"] = entry["then"][0] if entry.get("then") else None
    elif window := data.get("Window"):
        window.update(before=bool(window.pop("prefix", "")), keyword_triggers=window.pop("chores", []))
    elif due := data.get("Due"):
        due["serial"] = max(due["serial"], -1)
    return data


def _continuation(work: list[Any]) -> Content:
    function, arguments = work
    return {"Continuation": {"function": function, "arguments": arguments}}


def _resolved_from_1(rule: Any, this: int, giver: int, stamp: int, serial: int) -> Content:
    scope = {"this": this, "you": -1, "giver": giver, "stamp": stamp}
    return {"Due": {"rule": rule, "scope": {"Scope": scope}, "serial": max(serial, -1)}}


_STEPS: Final[Sequence[Callable[[Content], Content]]] = (_from_version_1,)

VERSION: Final = len(_STEPS) + 1


def upgraded(content: Content, version: int) -> Content:
    """The content of a saved game of that version, as the present version would have written it."""
    for step in _STEPS[version - 1 :]:
        content = step(content)
    return content
