"""Seeded boards of plain cards, with the houses, traits, names and marks that one card's text asks about."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import cycle
from random import Random
from typing import Any, Literal

from keyforge_rules import effects as fx
from keyforge_rules.catalog.card import Card
from keyforge_rules.catalog.names import CardType
from keyforge_rules.checks.phrases import LABELS
from keyforge_rules.engine.position import AnyCard, Placed, Position, Side
from keyforge_rules.text.vocabulary import Vocabulary, keyword_id
from keyforge_rules.text.words.lexicon import takes_value

Where = Literal["hand", "play", "discard", "prophecy"]

_HOUSES = ("brobnar", "logos", "untamed")
_CREATURES = (
    ("Baker", "Cooper", "Fletcher", "Mason", "Tanner", "Weaver", "Potter", "Miller", "Carter", "Glover"),
    ("Weasel", "Heron", "Otter", "Viper", "Marten", "Shrike", "Stoat", "Lynx", "Adder", "Magpie"),
)
_POWERS = (3, 5, 2, 4, 1, 6, 8, 3, 2, 12)
_OTHERS: dict[CardType, tuple[str, str]] = {
    "artifact": ("Lantern", "Cairn"),
    "upgrade": ("Cloak", "Collar"),
    "action": ("Errand", "Prowl"),
}
PROPS = {
    "Pilfer": "Steal 1A.",
    "Windfall": "Gain 2A.",
    "Tax": "Your opponent loses 1A.",
    "Jab": "Deal 2D to a creature.",
    "Squash": "Destroy a creature.",
    "Smash": "Destroy an artifact.",
    "Mend": "Heal 2 damage from a creature.",
    "Study": "Draw a card.",
    "File": "Archive a card.",
    "Forget": "Discard a card.",
    "Rattle": "Your opponent discards a random card from their hand.",
    "Erase": "Purge a creature.",
    "Recall": "Return a creature to its owner's hand.",
    "Round Up": "Make a token creature.",
    "Rouse": "Ready a creature.",
    "Weary": "Exhaust a creature.",
    "Daze": "Stun a creature.",
    "Goad": "Enrage a creature.",
    "Shield": "Ward a creature.",
    "Praise": "Exalt a creature.",
    "Seize": "A friendly creature captures 1A.",
    "Fatten": "Give a creature a +1 power counter.",
    "Upend": "Flip a creature.",
    "Coax": "Take control of an enemy creature.",
    "Recycle": "Shuffle your discard pile into your deck.",
    "Smithy": "Forge a key at current cost.",
}
"""Actions that each make one thing happen, for other cards to react to."""

_CALLS_FOR: dict[type[fx.Node], str] = {
    fx.Heal: "damaged",
    fx.Ready: "exhausted",
    fx.Unstun: "stunned",
    fx.Flip: "token",
    fx.AttachedTo: "upgrade",
    fx.LoseArmor: "armor",
    fx.Spendable: "amber",
    fx.TakeFromCards: "amber",
    fx.TideIs: "tide",
    fx.RaiseTide: "tide",
    fx.Unforge: "forged keys",
    fx.KeyColors: "forged keys",
    fx.ResolveIcons: "icons",
    fx.OwnedBy: "owner",
    fx.OwnerOf: "owner",
}
_NO_WORDS = Vocabulary()
_SAME_NEED = {
    "ready": "exhausted",
    "heal": "damaged",
    "damage": "damaged",
    "ward": "warded",
    "raise tide": "tide",
    "unforged keys": "forged keys",
}


@lru_cache(maxsize=1024)
def prop(name: str, house: str) -> Card:
    """One of `PROPS`."""
    return Card(name=name, house=house, type="action", text=f"Play: {PROPS[name]}")


def on_its_own(card: Card) -> Card:
    """The card, fit to be played by itself: named, of a house, and whole if gigantic."""
    name, house = card.name or "New Card", card.house or _HOUSES[0]
    return card.model_copy(update={"name": name, "house": house, "half": None})


class Stage:
    """Makes positions for one card, which is player 0's."""

    def __init__(self, card: Card) -> None:
        nodes = [node for ability in card.abilities for node in ability.walk()]
        named = [node.house for node in nodes if isinstance(node, fx.OfHouse)]
        stated = [node for node in nodes if isinstance(node, fx.Stated) and node.attribute == "house"]
        named += [house for node in stated for house in node.values]
        self.named_houses = named
        self.houses = tuple(dict.fromkeys([card.house, *named, *_HOUSES]))[
            : max(3, len({card.house, *named}))
        ]
        self.traits = sorted({node.trait for node in nodes if isinstance(node, fx.OfTrait)})
        self.names = sorted({node.name or card.name for node in nodes if isinstance(node, fx.Named)})
        own = (one for one in card.vocabulary.definitions if one.kind == "keyword" and takes_value(one))
        valued = {"assault", "hazardous", "splash-attack", *(keyword_id(one.name) for one in own)}
        self.texts = sorted({text for node in nodes for text in _texts(node, valued)})
        self.vocabulary = card.vocabulary
        self.counters = sorted(
            {name for node in nodes for name in _counters(node)} - {"amber", "damage", "ward"}
        )
        self.token = next(
            (node.name for node in nodes if isinstance(node, fx.MakeToken) and node.name), "Stand-in"
        )
        self.needs = {_SAME_NEED.get(word, word) for node in nodes for word in _needs(node)}

    def position(self, seed: int, *, busy: bool = False) -> Position:
        """A position without the card. A `busy` one is fuller or emptier, and has `PROPS` among its cards."""
        dealer = _Dealer(self, Random(seed), busy)
        tides: list[int | Literal["neutral"]] = [0, 1, "neutral"]
        tide = tides[seed % 3] if "tide" in self.needs else None
        return Position(dealer.side(0), dealer.side(1), house=self.houses[0], tide=tide)


def _counters(node: fx.Node) -> Iterator[str]:
    if isinstance(node, fx.RemoveCounters | fx.MoveCounters | fx.Redistribute):
        yield node.counter or "power"
    elif isinstance(node, fx.Having | fx.Total) and node.quantity == "counters":
        yield node.name or "power"


def _texts(node: fx.Node, valued: set[str]) -> Iterator[str]:
    """What other creatures must say for the node to matter. The `valued` keywords take a number."""
    if isinstance(node, fx.WithKeyword | fx.LoseKeywords | fx.Ignore):
        for word in (node.keyword,) if isinstance(node, fx.WithKeyword) else node.keywords:
            yield f"{word} 1." if word in valued else f"{word}."
    elif isinstance(node, fx.WithAbility | fx.LoseAbilities | fx.ResolveAbility | fx.ShareTiming):
        yield f"{LABELS[node.timing or 'reap']}: Gain 1A."
    elif isinstance(node, fx.Event) and node.timing:
        yield f"{LABELS[node.timing]}: Gain 1A."
    elif isinstance(node, fx.GainTextBox | fx.CopyOf):
        yield "After Reap: Gain 1A."


def _needs(node: fx.Node) -> Iterator[str]:
    if type(node) in _CALLS_FOR:
        yield _CALLS_FOR[type(node)]
    if isinstance(node, fx.Held) and node.quantity == "amber":
        return
    if not isinstance(node, fx.AddCounters):
        for field in ("state", "quantity", "counter", "type", "pile"):
            if isinstance(word := getattr(node, field, None), str):
                yield word
    if isinstance(node, fx.Event):
        yield from node.acts


@lru_cache(maxsize=4096)
def _extra(
    name: str,
    kind: CardType,
    house: str,
    power: int,
    armor: int,
    traits: tuple[str, ...],
    text: str,
    words: Vocabulary = _NO_WORDS,
) -> Card:
    stats = {"power": power, "armor": armor} if "creature" in kind else {}
    return Card.model_validate(
        {
            "name": name,
            "type": kind,
            "house": house,
            "traits": traits,
            "text": text,
            "vocabulary": words.narrowed(text),
        }
        | stats
    )


class _Dealer:
    def __init__(self, stage: Stage, chance: Random, busy: bool) -> None:
        self.stage, self.chance, self.busy = stage, chance, busy
        self.creatures = [cycle(zip(names, _POWERS, strict=True)) for names in _CREATURES]

    def _wants(self, need: str) -> bool:
        return self.chance.random() < (0.5 if need in self.stage.needs else 0.1 * self.busy)

    def _size(self, usual: int, most: int) -> int:
        return self.chance.randint(0, most) if self.busy else usual

    def _house(self) -> str:
        return self.chance.choice((self.stage.houses[0], *self.stage.houses))

    def side(self, player: int) -> Side:
        chance, needs = self.chance, self.stage.needs
        line = [self._in_line(player) for _ in range(self._size(2 + player, 6))]
        artifacts = [self._card(player, "artifact") for _ in range(self._size(int("artifact" in needs), 2))]
        return Side(
            battleline=line,
            artifacts=artifacts,
            hand=self._pile(player, self._size(4, 8)),
            deck=self._pile(player, self._size(10, 20)),
            discard=self._pile(player, 11 if self._wants("haunted") else self._size(3, 6)),
            archives=self._pile(player, chance.randint(1, 6) if self._wants("archives") else 0),
            purged=self._pile(player, 2 if self._wants("purged") else 0),
            amber=chance.randint(0, 14) if self.busy else chance.choice((3, 4, 5, 7)),
            chains=3 if self._wants("chains") else 0,
            keys=chance.sample(["red", "blue", "yellow"], chance.randint(1, 2))
            if self._wants("forged keys")
            else (),
            houses=self.stage.houses,
            token=_extra(
                self.stage.token, "token creature", self.stage.houses[0], 1, 0, (*self.stage.traits,), ""
            ),
        )

    def _pile(self, player: int, size: int) -> list[AnyCard]:
        kinds: list[CardType] = ["creature", "action", "creature", "artifact", "upgrade", "action"]
        self.chance.shuffle(kinds)
        cards: list[AnyCard] = []
        for _, kind in zip(range(size), cycle(kinds), strict=False):
            if self.busy and kind == "action":
                card = prop(self.chance.choice(list(PROPS)), self._house())
            else:
                card = self._card(player, kind)
            cards.append(Placed(card, icons=["amber"] * self._wants("icons")))
        return cards

    def _card(self, player: int, kind: CardType) -> Card:
        chance, stage = self.chance, self.stage
        name, power = next(self.creatures[player]) if kind == "creature" else (_OTHERS[kind][player], 0)
        if stage.names and chance.random() < 0.25:
            name = chance.choice(stage.names)
        traits = tuple(trait for trait in stage.traits if chance.random() < 0.5)
        if "trait" in stage.needs or self.busy:
            traits = traits or (chance.choice(("human", "beast")),)
        text = "\n".join(one for one in stage.texts if kind == "creature" and chance.random() < 0.4)
        if kind == "artifact":
            text = "Action: Gain 1A."
        return _extra(
            name, kind, self._house(), power, int(self._wants("armor")), traits, text, stage.vocabulary
        )

    def _in_line(self, player: int) -> Placed:
        card, token = self._card(player, "creature"), self._wants("token")
        marks: dict[str, Any] = {
            mark: self._wants(mark) for mark in ("exhausted", "stunned", "enraged", "warded")
        }
        return Placed(
            card,
            token=token,
            owner=1 - player if "owner" in self.stage.needs and self.chance.random() < 0.2 else None,
            damage=min(2, (card.power or 1) - 1) if self._wants("damaged") and not token else 0,
            amber=2 * self._wants("amber"),
            counters={name: self.chance.randint(0, 2) for name in self.stage.counters},
            upgrades=[self._card(player, "upgrade")] if self._wants("upgrade") else (),
            **marks,
        )


def with_card(
    position: Position, card: Card, where: Where, seed: int, stage: Stage, player: int = 0
) -> Position:
    """The position with the card added for that player. A "prophecy" is one of their opponent's."""
    sides = [position.first, position.second]
    owner = 1 - player if where == "prophecy" else player
    sides[owner] = _with_card(sides[owner], card, where, Random(seed), stage)
    return replace(position, first=sides[0], second=sides[1])


def _with_card(side: Side, card: Card, where: Where, chance: Random, stage: Stage) -> Side:
    blank = _extra("Bystander", "creature", card.house, 3, 0, (), "")
    omen = _extra("Omen", "prophecy", "", 0, 0, (), "")
    side = replace(side, houses=side.houses and tuple(dict.fromkeys([*side.houses, card.house])))
    if where == "prophecy" or card.type == "prophecy":
        front, beneath = (omen, card) if where == "prophecy" else (card, blank)
        waiting = where == "hand"  # to be activated by a move
        return replace(
            side, references=[Placed(front, under=[] if waiting else [beneath]), omen, *side.references]
        )
    if card.type in ("archon power", "the tide"):
        return replace(side, references=[*side.references, card])
    if card.type != "token creature" and (where != "play" or card.type == "action"):
        return (
            replace(side, discard=[card, *side.discard])
            if where == "discard"
            else replace(side, hand=[card, *side.hand])
        )

    def has(need: str) -> bool:
        return need in stage.needs and chance.random() < 0.5

    marks: dict[str, Any] = {
        "amber": chance.randint(1, 6) * has("amber"),
        "counters": {name: chance.randint(0, 6) for name in stage.counters},
        "exhausted": has("exhausted"),
        "under": [blank] * has("under"),
        "grafted": [prop("Windfall", card.house), blank] * has("grafted"),
    }
    if card.type == "artifact":
        return replace(side, artifacts=[*side.artifacts, Placed(card, **marks)])
    line = list(side.battleline)
    index = chance.choice((0, len(line) // 2, len(line) // 2, len(line)))
    if card.type == "upgrade":
        line.insert(index, Placed(blank, upgrades=[card], **marks))
    elif card.type == "token creature":
        line.insert(index, Placed(blank, token=True, **marks))
        side = replace(side, token=card)
    else:
        line.insert(index, Placed(card, damage=int(has("damaged") and (card.power or 0) > 1), **marks))
    return replace(side, battleline=line)
