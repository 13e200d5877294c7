"""A node that is made without pydantic's help is the node that pydantic would have made."""

import copy
import pickle

import pytest
from pydantic import ValidationError

from keyforge_rules import effects as fx
from keyforge_rules.effects.base import KINDS, contains
from keyforge_rules.effects.fields import layout_of

VALUES = [
    None, True, 0, 1, 2, 1.0, "", " x", "2", "creature", "hand", (), [], ("play",), ("play", 1), ["play"],
    fx.THIS, fx.YOU, fx.ONE, (fx.THIS,), [fx.THIS], (fx.THIS, fx.YOU), {"kind": "this"}, fx.Zone(pile="hand"),
]  # fmt: skip


def outcome(make):
    try:
        return [(name, type(value), value) for name, value in vars(make()).items()]
    except ValidationError as error:
        return [(one["loc"], one["msg"]) for one in error.errors()]


def test_every_kind_takes_converts_and_refuses_what_pydantic_does():
    for kind in KINDS.values():
        layout = layout_of(kind)
        fitting = {
            name: () if field.several else next(filter(field.fits, [*field.words, *VALUES]), None)
            for name, field in layout.fields.items()
            if name in layout.required
        }
        changes = [{name: value} for name in (*layout.fields, "unknown") for value in VALUES]
        for fields in [{}, *(fitting | change for change in changes)]:
            assert outcome(lambda: kind(**fields)) == outcome(lambda: kind.model_validate(fields))  # noqa: B023


@pytest.mark.parametrize(
    "again",
    [
        copy.copy,
        copy.deepcopy,
        lambda node: pickle.loads(pickle.dumps(node)),
        lambda node: node.model_copy(update={"label": None}),
        lambda node: fx.Effect.model_validate_json(node.model_dump_json()),
    ],
)
def test_a_node_is_still_a_pydantic_model(again):
    stun = fx.Stun(cards=fx.Pick(among=fx.Each()))
    other = again(stun)
    assert vars(other) == vars(stun) and contains(other, fx.Each)
    assert other.model_fields_set == {"cards"} and other.model_extra is None
    with pytest.raises(ValidationError, match="frozen"):
        other.label = 1
