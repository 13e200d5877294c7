"""All that can be said of a card by itself."""

from __future__ import annotations

from keyforge_rules.catalog.card import Card
from keyforge_rules.catalog.reading import read_as, reading_of
from keyforge_rules.checks.card_types import type_findings
from keyforge_rules.checks.codes import SEVERITIES
from keyforge_rules.checks.context import mentions_in
from keyforge_rules.checks.findings import Finding, offset_of
from keyforge_rules.checks.loops import loop_findings
from keyforge_rules.checks.order import order_findings
from keyforge_rules.checks.possibility import possibility_findings
from keyforge_rules.checks.reminders import reminder_findings
from keyforge_rules.checks.store import Verdict
from keyforge_rules.checks.surprises import surprise_findings
from keyforge_rules.checks.wording import official_wording
from keyforge_rules.engine.faces import why_unsupported
from keyforge_rules.text.diagnostics import MOST_CHARACTERS
from keyforge_rules.text.reading import Reading


def verdict_on(card: Card) -> Verdict:
    """Read the card, and look it over."""
    reading = reading_of(card)
    findings = reading_findings(card, reading)
    for misfit in type_findings(card, reading):
        findings = [one for one in findings if one.code != "outdated-wording" or not _overlap(one, misfit)]
        findings.append(misfit)
    findings += [*possibility_findings(card, reading), *loop_findings(reading)]
    findings += [*surprise_findings(card, reading), *order_findings(card, reading)]
    if not reading.reworded:
        findings = [_vouched_for(card, reading, finding) for finding in findings]
    mentions = mentions_in(reading) if reading.ok else []
    if reading.reworded:  # places in our restatement mean nothing in the card's own text
        findings = [one._replace(start=0, end=0, suggestion=None) for one in findings]
        mentions = [one._replace(start=0, end=0) for one in mentions]
    if len(card.text) <= MOST_CHARACTERS:
        for wrong in reminder_findings(card.text):
            findings = [
                one for one in findings if not (one.code == "unread-reminder" and _overlap(one, wrong))
            ]
            findings.append(wrong)
    if any(SEVERITIES[finding.code] == "error" for finding in findings):
        return Verdict("invalid", reading.reworded, [], None, findings, mentions)
    if why := why_unsupported(reading.abilities):
        message = f"The text is understood, but the engine cannot play it: {why.rstrip('.')}."
        findings.append(Finding("unsupported", message, 0, len(card.text.rstrip())))
    abilities = [ability.to_data() for ability in reading.abilities]
    canonical = official_wording(card, reading.abilities)
    again = reading if canonical == reading.text else read_as(card, canonical)
    if not again.ok or again.abilities != reading.abilities:  # it would mean something else
        canonical = reading.text.strip()
        message = "No official wording was found that means exactly this. See what `explain` makes of it."
        findings.append(Finding("no-official-wording", message, 0, len(card.text.rstrip())))
    return Verdict("unsupported" if why else "ok", reading.reworded, abilities, canonical, findings, mentions)


def reading_findings(card: Card, reading: Reading) -> list[Finding]:
    """The reader's diagnostics, with advice on what it could not read."""
    findings = []
    for one in reading.diagnostics:
        if one.severity == "error" or not reading.reworded:
            start = offset_of(reading.text, one.line, one.column)
            findings.append(Finding(one.code, one.message, start, start + one.length, one.suggestion))
    if reading.ok or reading.reworded:
        return findings
    from keyforge_rules.checks.advice.teaching import with_advice

    return with_advice(card, findings)


def _vouched_for(card: Card, reading: Reading, finding: Finding) -> Finding:
    """The finding, less a suggestion that would change the card's meaning, or would not mend its type."""
    is_warning = SEVERITIES[finding.code] == "warning"
    if (fixed := finding.applied_to(card.text)) is None or not (is_warning or finding.code == "wrong-type"):
        return finding
    again = read_as(card, fixed)
    is_safe = again.abilities == reading.abilities if is_warning else again.ok
    return finding if is_safe else finding._replace(suggestion=None)


def _overlap(one: Finding, other: Finding) -> bool:
    return one.start < other.end and other.start < one.end
