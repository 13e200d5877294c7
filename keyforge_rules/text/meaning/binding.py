"""Replacing each reference in a draft with what it stands for. One that stands for nothing is an error."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal, TypeVar

from keyforge_rules import effects as fx
from keyforge_rules.text import drafts
from keyforge_rules.text.labels import unlabelled
from keyforge_rules.text.meaning import card_references as cards_meant
from keyforge_rules.text.meaning import mentions
from keyforge_rules.text.meaning.card_references import Mention
from keyforge_rules.text.meaning.mentions import Site
from keyforge_rules.text.meaning.participles import is_measured_by, was_done_by
from keyforge_rules.text.narrowing import CREATURE, description_of
from keyforge_rules.text.trees import changed, filled, mapped

N = TypeVar("N", bound=fx.Node)
Found = tuple[fx.Node, Site | None] | None
"""What a reference stands for, and the words that it goes back to, if any."""


@dataclass(frozen=True, slots=True)
class Scope:
    """Whose text this is: a card's own, an upgrade's own, or text that one card grants to another."""

    name: str
    kind: Literal["card", "upgrade", "attached", "granted"]
    has_neighbors: bool = True

    def this(self, noun: str) -> fx.Cards:
        """What "this creature" or "this card" is."""
        if self.kind in ("upgrade", "attached") and noun != "upgrade":
            return fx.This() if (self.kind, noun) == ("upgrade", "card") else fx.Host()
        return fx.This()


class Binder:
    """Binds one ability. `links` pairs the labels of references and antecedents; `unbound` has the rest."""

    def __init__(self, draft: fx.Node, scope: Scope, sentence_starts: Sequence[int]) -> None:
        self.scope = scope
        self.sites = mentions.sites_in(draft, sentence_starts)
        self.mentions: list[Mention] = []
        self.meanings: dict[tuple[type, int | None], fx.Node] = {}
        self.links: list[tuple[int, int]] = []
        self.unbound: list[int | None] = []
        self.fresh: set[int | None] = set()
        for site in self.sites:
            self._visit(site)

    def bound(self, node: N) -> N:
        """The node with every reference replaced."""
        result: Any = self._replacement(node) or mapped(node, self.bound)
        return result  # type: ignore[no-any-return]

    def _replacement(self, node: Any) -> fx.Node | None:
        match node:
            case drafts.OwnName():
                return fx.Giver() if self.scope.kind == "granted" else fx.This()
            case drafts.ThisCard():
                return self.scope.this(node.noun)
            case drafts.Located(zones=(drafts.ImpliedHand() as hand,)):
                meaning = self.bound(hand)
                return drafts.OutOf(cards=meaning) if isinstance(meaning, fx.Cards) else None
            case fx.Non(filters=(fx.Among(cards=drafts.Other() as other),)) if other.label in self.fresh:
                return drafts.Picking(how="fresh")
            case fx.Named(name=None) if self.scope.kind == "granted":
                return fx.Named(name=self.scope.name)
            case fx.MakeToken(name=""):
                return self.bound(changed(node, name=self.scope.name))
        return self.meanings.get((type(node), node.label))

    def _visit(self, site: Site) -> None:
        node = site.node
        if isinstance(node, drafts.ThisCard) and (node.noun, self.scope.kind) == ("host", "card"):
            self.unbound.append(node.label)
        elif isinstance(node, mentions.NAMED_OUTRIGHT):
            self._note(Mention(site, self.bound(node), is_self=True))
        elif type(node) in _RESOLVERS:
            found = _RESOLVERS[type(node)](self, site)
            if found is None:
                self.unbound.append(node.label)
                return
            self.meanings[type(node), node.label] = found[0]
            if found[1] and node.label is not None and found[1].node.label is not None:
                self.links.append((node.label, found[1].node.label))
        elif mentions.speaks_of_cards(site):
            inner = next(
                (one for one in self.mentions if one.site.field == "among" and one.site.is_within(site)), None
            )
            self._note(cards_meant.first_mention(site, inner))

    def _note(self, mention: Mention) -> None:
        site = mention.site
        if site.node.label is not None and (
            mention.is_self or site.field == "among" or mentions.speaks_of_cards(site)
        ):
            self.mentions.append(cards_meant.in_its_role(mention))

    def _seen_from(self, site: Site) -> list[Mention]:
        return [one for one in self.mentions if mentions.is_visible(one.site, site)]

    def _before(self, site: Site, fits: Callable[[Any], bool]) -> list[Site]:
        return [
            other
            for other in self.sites
            if other.start <= site.start
            and other is not site
            and not site.is_within(other)
            and fits(other.node)
        ]

    # Cards

    def _again(self, site: Site, mention: Mention | None) -> Found:
        if mention is None:
            return None
        cards, origin = mention.cards, mention.site
        clause = site.enclosing(drafts.Per, drafts.Has) or site.enclosing(fx.PlayerVerb)
        if type(origin.node) in _RESOLVERS and not mention.single and clause and origin.is_within(clause):
            # "Move all æmber on those creatures to their controllers' pools": each creature in turn.
            self.meanings[type(origin.node), origin.node.label] = fx.Each(
                among=cards, label=origin.node.label
            )
            return fx.Those(of=origin.node.label), origin
        settled = isinstance(origin.node, drafts.Referring | fx.Foe)
        several_may_fit = origin.enclosing(fx.Condition) and not settled
        if several_may_fit and not site.node.plural and not cards_meant.is_taken_from_a_group(mention):
            cards = fx.Pick(among=cards, label=site.node.label)
            mention = replace(mention, cards=fx.Those(of=site.node.label))
        self._note(mention.at(site))
        return cards, origin

    def _pronoun(self, site: Site) -> Found:
        if site.node.possessive and (each := cards_meant.described_card(site)):
            return fx.Those(of=each.label), None
        if found := self._again(site, cards_meant.for_pronoun(site, self._seen_from(site))):
            return found
        # "While it is damaged, this creature …"
        later = (
            s
            for s in self.sites
            if s.sentence == site.sentence and isinstance(s.node, mentions.NAMED_OUTRIGHT)
        )
        named = (
            next(later, None)
            if not (site.node.plural or (site.parent and isinstance(site.parent.node, fx.Effect)))
            else None
        )
        return self._again(site, Mention(named, self.bound(named.node), is_self=True)) if named else None

    def _definite(self, site: Site) -> Found:
        phrase: drafts.Definite = site.node
        if phrase.verb is None:
            return self._again(site, cards_meant.for_definite(site, self._seen_from(site)))
        verbs = self._verbs_for(site, phrase.verb)
        if phrase.verb == "chosen" and not phrase.plural:
            chosen = [
                one for one in self.mentions if any(one.site.is_within(_clause_of(verb)) for verb in verbs)
            ]
            return self._again(site, cards_meant.for_definite(site, chosen))
        if not verbs:
            return None
        cards = self._affected(verbs, phrase.verb)
        if phrase.ordinal and isinstance(cards, fx.Those):
            cards = changed(cards, role="last")
        objects = [one for one in self.mentions if one.site.parent is _clause_of(verbs[-1])]
        if phrase.where and not (objects and objects[0].is_a(phrase.where)):
            cards = fx.Each(among=cards, where=phrase.where)
        self._note(Mention(site, cards, phrase.where, single=not phrase.plural))
        return cards, verbs[-1]

    def _verbs_for(self, site: Site, participle: str | None) -> list[Site]:
        """The verbs that did it in the latest sentence that has any, with those that they may replace."""
        own = site.enclosing(drafts.Per, drafts.Shared) or (site.parent if site.field == "count" else None)
        verbs = self._before(site, lambda node: node.label is not None and was_done_by(participle, node))
        verbs = [verb for verb in verbs if not (own and verb.is_within(own))]
        if participle == "chosen":
            verbs = [verb for verb in verbs if isinstance(verb.node.what, drafts.Subject)]
        if not verbs:
            return []
        last = verbs[-1]
        branches = last.enclosing(drafts.Instead, drafts.Otherwise) and site.sentence != last.sentence
        return [verb for verb in verbs if verb.sentence >= last.sentence - bool(branches)]

    def _affected(self, verbs: list[Site], participle: str) -> fx.Cards:
        parts: list[fx.Cards] = []
        for verb in verbs:
            if participle == "chosen":
                parts.append(self._object_of(verb))
            else:
                indirect = participle.startswith("destroyed") and not isinstance(verb.node, fx.Destroy)
                parts.append(fx.Those(of=verb.node.label, role="destroyed" if indirect else "main"))
        return parts[0] if len(parts) == 1 else fx.Together(parts=tuple(parts))

    def _object_of(self, verb: Site) -> fx.Cards:
        cards: fx.Cards = _clause_of(verb).node.cards
        return self.bound(cards) if isinstance(cards, drafts.Referring) else fx.Those(of=cards.label)

    def _result(self, site: Site) -> Found:
        verbs = self._verbs_for(site, site.node.verb)
        if verbs:
            return self._affected(verbs, site.node.verb), verbs[-1]
        about = site.enclosing(drafts.About)
        foe = self.bound(about.node.subject) if about and site.node.verb == "destroyed" else None
        after_fight = any(
            isinstance(one.node, fx.Timed) and _in_a_fight(one.node) for one in site.ancestors()
        )
        if not (isinstance(foe, fx.Foe | fx.This) and after_fight):
            return None
        # "After Fight: If the attacked creature was destroyed": the fight itself did it.
        deaths = fx.Occurrences(event=fx.Event(acts=("destroy",), cards=unlabelled(foe)))
        died = fx.Where(condition=fx.Compare(left=deaths, comparison=">=", right=fx.ONE))
        return fx.Each(among=unlabelled(foe), where=(died,)), None

    def _other(self, site: Site) -> Found:
        if each := cards_meant.described_card(site):
            return fx.Those(of=each.label), None
        if (mention := cards_meant.for_other(site, self._seen_from(site))) and not mention.is_self:
            return mention.cards, mention.site
        if site.node.back:
            return None
        if site.node.each_time and (site.is_under(drafts.Per, "effect") or site.is_under(fx.Times, "effect")):
            self.fresh.add(site.node.label)
        own = site.enclosing(fx.Each)
        return self.scope.this("creature" if own and CREATURE in own.node.where else "upgrade"), None

    def _counterpart(self, site: Site) -> Found:
        if each := cards_meant.described_card(site):
            return fx.Those(of=each.label), None
        mention = cards_meant.for_counterpart(self._seen_from(site))
        return (mention.cards, mention.site) if mention else (self.scope.this("creature"), None)

    def _anchor(self, site: Site) -> Found:
        """This creature; but not in "a creature and each adjacent one", nor on a card that is none."""
        group = site.enclosing(fx.Together)
        seen = [one for one in self._seen_from(site) if not one.is_self]
        listed = [one for one in seen if group and one.site.parent is group]
        mention = cards_meant.for_counterpart(listed if listed or self.scope.has_neighbors else seen)
        return (mention.cards, mention.site) if mention else (self.scope.this("creature"), None)

    def _rest(self, site: Site) -> Found:
        seen = self._seen_from(site)
        clause = site.enclosing(drafts.Shared, drafts.Has, drafts.About, fx.PlayerVerb, fx.Event)
        group = cards_meant.shown_group([one for one in seen if not (clause and one.site.is_within(clause))])
        if group is None:
            return None
        taken = (
            one
            for one in seen
            if one.site.start > group.site.start and cards_meant.is_taken_from_a_group(one)
        )
        left_out = tuple(fx.Non(filters=(fx.Among(cards=one.cards),)) for one in taken)
        if site.node.remainder and not left_out:
            return None
        return fx.Each(among=group.cards, where=left_out), group.site

    def _fought(self, site: Site) -> Found:
        fights = self._before(site, lambda node: isinstance(node, fx.Use) and node.to == "fight")
        event = self._event_around(site)
        attacker = self._object_of(fights[-1]) if fights else self.scope.this("creature")
        cards = attacker if site.node.attacker else fx.Foe(of=attacker)
        if not fights and event and event.node.acts == ("fight",):
            cards = fx.Those(of=event.node.label, role="main" if site.node.attacker else "other")
        elif not fights and not any(
            isinstance(one.node, fx.Timed) and _in_a_fight(one.node) for one in site.ancestors()
        ):
            return None
        self._note(Mention(site, cards, (CREATURE,)))
        return cards, fights[-1] if fights else event

    # Players, values, zones and amounts

    def _player(self, site: Site) -> Found:
        def fits(other: Site) -> bool:
            return (
                isinstance(other.node, fx.Player)
                and other.node.label is not None
                and not isinstance(other.node, fx.You)
                and not (other.parent and isinstance(other.parent.node, fx.Player))
                and not site.is_within(other)
                and (not isinstance(other.node, drafts.Referring) or self.bound(other.node) is not other.node)
            )

        players = [other for other in self.sites if fits(other)]
        earlier = [other for other in players if other.start < site.start]
        own = site.enclosing(drafts.Does, drafts.Has, drafts.About, fx.Event)
        subjects = [
            other
            for other in earlier
            if other.field == "subject"
            or isinstance(other.parent and other.parent.node, drafts.Does | fx.Event | fx.Choose)
        ]
        tiers = (
            [other for other in subjects if other.parent is own],
            [other for other in subjects if other.sentence == site.sentence],
            [other for other in earlier if other.sentence == site.sentence],
            [other for other in subjects if other.sentence == earlier[-1].sentence],
            earlier,
            [other for other in players if other.sentence == site.sentence and other.enclosing(drafts.Does)][
                :1
            ],
        )
        origin = next((tier[-1] for tier in tiers if tier), None)
        return (self._same_player(origin), origin) if origin else None

    def _same_player(self, site: Site) -> fx.Player:
        player: fx.Player = site.node
        if not isinstance(player, fx.EachPlayer | fx.PickPlayer):
            return unlabelled(self.bound(player))
        event = site.parent.node if site.parent and site.field == "player" else None
        return fx.ThatPlayer(of=event.label if isinstance(event, fx.Event) and event.label else player.label)

    def _values(self, site: Site) -> Found:
        earlier = self._before(
            site, lambda node: _attribute_of(node) == site.node.attribute and node.label is not None
        )
        chosen = [
            one
            for one in earlier
            if isinstance(one.node, fx.PickValue | fx.Event) or one.is_under(drafts.Rate, "count")
        ]
        origin = next((tier[-1] for tier in (chosen, earlier) if tier), None)
        if origin is None:
            return None
        return (fx.ThatValue(of=origin.node.label) if chosen else unlabelled(self.bound(origin.node))), origin

    def _zone(self, site: Site) -> Found:
        def fits(node: fx.Node) -> bool:
            return type(node) is fx.Zone and node.pile != "play" and site.node.pile in ("play", node.pile)

        zones = self._before(site, lambda node: node.label is not None and fits(node))
        if not zones:
            return None
        owner = next(
            (other for other in self.sites if other.parent is zones[-1] and other.field == "player"), None
        )
        zone = changed(self.bound(zones[-1].node), label=None)
        return (changed(zone, player=self._same_player(owner)) if owner else zone), zones[-1]

    def _implied_hand(self, site: Site) -> Found:
        """After cards have been turned up, "archive each card of that house" is about those."""
        own = site.enclosing(fx.Each)
        group = cards_meant.shown_group(self._seen_from(site))
        every = own and own.parent and description_of(own.parent.node) is None
        if every and group and isinstance(group.site.node, fx.Top):
            return group.cards, group.site
        return fx.Zone(pile="hand", player=drafts.DOER), None

    def _event_around(self, site: Site) -> Site | None:
        trigger = site.enclosing(fx.Triggered, fx.Replacement)
        return next(
            (other for other in self.sites if trigger and other.parent is trigger and other.field == "event"),
            None,
        )

    def _amount(self, site: Site) -> Found:
        participle = getattr(site.node, "verb", None)
        verbs = [] if isinstance(site.node, drafts.ThatAmber) else self._verbs_for(site, participle)
        event = self._event_around(site)
        if verbs:
            parts = tuple(_how_much(verb.node) for verb in (verbs if participle else verbs[-1:]))
            return (parts[0] if len(parts) == 1 else fx.Sum(parts=parts)), verbs[-1]
        if event and event.node.label is not None and is_measured_by(participle, event.node):
            return fx.ThatAmount(of=event.node.label), event
        return None

    def _amber(self, site: Site) -> Found:
        pools = self._tests(
            site, lambda test: isinstance(test.left, fx.Held) and test.left.quantity == "amber"
        )
        return (pools[-1].left, None) if pools else self._amount(site)

    def _difference(self, site: Site) -> Found:
        tests = self._tests(
            site, lambda test: test.comparison in "<>" and not isinstance(test.right, fx.Number)
        )
        if not tests:
            return None
        more, less = (tests[-1].left, tests[-1].right)[:: 1 if tests[-1].comparison == ">" else -1]
        return fx.Excess(amount=more, over=less), None

    def _tests(self, site: Site, fits: Callable[[fx.Compare], bool]) -> list[fx.Compare]:
        tests = []
        for test in self._before(site, lambda node: isinstance(node, fx.Compare) and fits(node)):
            about = test.enclosing(drafts.About)
            tests.append(
                self.bound(filled(test.node, drafts.Someone, about.node.subject) if about else test.node)
            )
        return tests

    def _did(self, site: Site) -> Found:
        verbs = self._verbs_for(site, site.node.verb)
        return (fx.Did(of=verbs[-1].node.label), verbs[-1]) if verbs else None


_RESOLVERS: dict[type, Callable[[Binder, Site], Found]] = {
    drafts.Pronoun: Binder._pronoun,
    drafts.Definite: Binder._definite,
    drafts.Result: Binder._result,
    drafts.Other: Binder._other,
    drafts.Counterpart: Binder._counterpart,
    drafts.Anchor: Binder._anchor,
    drafts.Rest: Binder._rest,
    drafts.Fought: Binder._fought,
    drafts.PlayerPronoun: Binder._player,
    drafts.ThoseValues: Binder._values,
    drafts.ThatZone: Binder._zone,
    drafts.ImpliedHand: Binder._implied_hand,
    drafts.AmountDone: Binder._amount,
    drafts.ThatAmber: Binder._amber,
    drafts.Difference: Binder._difference,
    drafts.DidVerb: Binder._did,
}


def _how_much(verb: fx.Effect) -> fx.Amount:
    measured = hasattr(verb, "amount") or isinstance(verb, fx.LoseArmor)
    return fx.ThatAmount(of=verb.label) if measured else fx.Count(cards=fx.Those(of=verb.label))


def _clause_of(verb: Site) -> Site:
    """The site that holds the verb's object."""
    gap = isinstance(getattr(verb.node, "cards", drafts.SUBJECT), drafts.Subject)
    return (verb.enclosing(drafts.Shared) if gap else None) or verb


def _in_a_fight(ability: fx.Timed) -> bool:
    return "fight" in ability.timings or "before fight" in ability.timings


def _attribute_of(node: fx.Node) -> str | None:
    match node:
        case fx.PickValue():
            return "house" if isinstance(node.among, fx.IdentityHouses) else _attribute_of(node.among)
        case fx.Event(acts=("choose house",)):
            return "house"
        case fx.EveryValue() | fx.ValuesOf() | fx.Stated():
            return node.attribute
    return None
