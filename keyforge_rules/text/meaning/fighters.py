"""Binding the cards that a fight brings up: "the attacker", "both creatures", "its splash-attack"."""

from __future__ import annotations

from keyforge_rules import effects as fx
from keyforge_rules.text import drafts
from keyforge_rules.text.meaning import mentions, outcomes, rivals
from keyforge_rules.text.meaning.context import Context, Found, Noted
from keyforge_rules.text.meaning.mentions import Site
from keyforge_rules.text.meaning.noting import note, note_self
from keyforge_rules.text.meaning.outcomes import affected, verbs_for
from keyforge_rules.text.meaning.rewriting import refusal
from keyforge_rules.text.narrowing import CREATURE, is_single
from keyforge_rules.text.trees import contains

_ENEMY = fx.ControlledBy(player=fx.OPPONENT)


def fought(cx: Context, site: Site) -> Found | None:
    """For "the attacker" and "the attacked creature"."""
    fighters = _fighters(cx, site)
    if fighters is None or (
        site.node.other and (fighters.origins or not all(m.is_self for m in cx.mentions))
    ):
        return None
    rivals.check_is_attacked(cx, site)
    cards = fighters.meaning.parts[not site.node.attacker]  # type: ignore[attr-defined]
    note(cx, Noted(site=site, cards=cards, known=(CREATURE,), points_back=True))
    return Found(cards, fighters.origins)


def wielder(cx: Context, site: Site) -> Found | None:
    """For "its splash-attack", which is never that of the creature that it hits."""
    event = cx.event_around(site)
    in_trigger = event is not None and site.is_within(event)
    fighters = None if in_trigger else _fighters(cx, site)
    if fighters is None and cx.scope.kind == "card" and cx.scope.type in ("artifact", "action"):
        return None
    if fighters is None:
        note_self(cx, site)
        return Found(cx.scope.this("creature"))
    return Found(fighters.meaning.parts[0], fighters.origins)  # type: ignore[attr-defined]


def overkilled(cx: Context, site: Site) -> Found | None:
    """For "excess damage": what the ability's own damage or fight destroyed, or else what its event did."""
    blows = [one for one in verbs_for(cx, site, "destroyed") if isinstance(one.node, fx.DealDamage | fx.Use)]
    if blows:
        struck = mentions.clause_of(blows[-1]).node.cards
        several = isinstance(struck, fx.Each | fx.Pick) and not is_single(struck)
        hit = site.enclosing(fx.DealDamage)
        if several and hit and contains(hit.node, drafts.Pronoun, fx.Beside):
            message = "This may be the excess of each card, or of all. Deal the first damage to one card."
            raise refusal(message, site.node, "ambiguous")
        return Found(affected(cx, blows, "destroyed"), blows)
    event = cx.event_around(site)
    if event and event.node.acts == ("destroy",):
        return Found(fx.Those(of=event.node.label), (event,))
    timed = site.enclosing(fx.Timed)
    if timed and timed.node.timings == ("fight",):
        return Found(fx.Foe(of=cx.scope.this("creature")))
    return None


def _fighters(cx: Context, site: Site) -> Found | None:
    """The attacker and the defender of the fight that the ability started, or else is about."""
    fights = cx.before(site, lambda node: isinstance(node, fx.Use) and node.to == "fight")
    event = cx.event_around(site)
    event = event if event and event.node.label is not None else None
    if not fights and event and event.node.acts == ("fight",):
        pair = (fx.Those(of=event.node.label), fx.Those(of=event.node.label, role="other"))
        return Found(fx.Together(parts=pair), (event,))
    if not fights and event and event.node.cause in ("splash-attack", "splash", "assault"):
        source = fx.Those(of=event.node.label, role="other")
        return Found(fx.Together(parts=(source, fx.Foe(of=source))), (event,))
    if not fights and not mentions.is_in_a_fight(site):
        return None
    attacker = outcomes.object_of(cx, fights[-1]) if fights else cx.scope.this("creature")
    return Found(fx.Together(parts=(attacker, fx.Foe(of=attacker))), fights[-1:])


def both_fighters(cx: Context, site: Site) -> Found | None:
    """In "After Fight: Stun both creatures", the fight is what has brought them up."""
    noun = getattr(site.node, "where", ())
    found = _fighters(cx, site) if site.node.count == 2 and set(noun) <= {CREATURE} else None
    others = [one for one in cx.seen_from(site) if not (one.is_self or one.points_back or one.rank)]
    if found and others and not found.origins and CREATURE in others[-1].known:
        raise refusal(
            "These may be the two that fought, or take in the other card. Name them.", site.node, "ambiguous"
        )
    if found and isinstance(found.meaning, fx.Cards):
        note(cx, Noted(site=site, cards=found.meaning, known=(CREATURE,), single=False, points_back=True))
    return found


def enemy_fought(cx: Context, site: Site) -> Found | None:
    """After "fight with a friendly creature", "the enemy creature" is the one that it attacked.

    So is "that creature" after "if this creature is attacking a flank creature".
    """
    tested = CREATURE in site.node.where and cx.before(site, lambda node: isinstance(node, fx.Foe))
    fighters = _fighters(cx, site) if tested or set(site.node.where) == {CREATURE, _ENEMY} else None
    if (
        fighters is None
        or site.node.plural
        or any(isinstance(one.node, fx.Event) for one in fighters.origins)
    ):
        return None
    cards = fighters.meaning.parts[1]  # type: ignore[attr-defined]
    note(cx, Noted(site=site, cards=cards, known=site.node.where, points_back=True))
    return Found(cards, fighters.origins)
