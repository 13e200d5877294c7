"""Telling that card text is not in English."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence

_COMMON_WORDS = {
    "English": "the you your of to this that each and is it if for from play creature creatures card cards "
    "gain draw deal friendly enemy after reap fight destroyed an with opponent",
    "French": "une votre vous les des du chaque cette jouez créature créatures infligez gagnez et est sur "
    "jouer moisson piochez carte cartes dégâts détruit détruisez adversaire volez ennemie alliée",
    "German": "der die das eine einer einen du dein deine kreatur kreaturen karte und spielen schaden "
    "ernten kampf zerstört zerstöre ziehe erhalte stiehl gegner karten aktion füge jede",
    "Spanish": "el los las tu cada criatura criaturas jugar inflige gana roba enemiga amiga esta y daño "
    "cosechar destruye oponente cartas acción jugada provocar",
    "Italian": "il di della tuo tua ogni creatura gioco infliggi ottieni pesca questa nemica amica che "
    "gioca giocata raccolto raccolta combattimento distrutto distruggi azione danni danno avversario "
    "ruba cattura stordisci pedina crea tue dopo scarta ambra æmbra "
    "provocazione schermaglia sfuggente elusivo veleno",
    "Portuguese": "uma sua seu você criatura criaturas jogar ganhe compre inimiga aliada em não dano "
    "colher destrua roube ação",
    "Polish": "się na z istota istoty istotę istocie zagranie zadaj zyskaj kartę twój jeśli dobierz stwora",
}
_LANGUAGES = {language: frozenset(words.split()) for language, words in _COMMON_WORDS.items()}
_SCRIPTS = {
    "Japanese": re.compile("[\u3040-\u30ff]"),
    "Chinese": re.compile("[\u4e00-\u9fff]"),
    "Korean": re.compile("[\uac00-\ud7af]"),
    "Russian": re.compile("[\u0400-\u04ff]"),
    "Thai": re.compile("[\u0e00-\u0e7f]"),
}
_WORD = re.compile(r"\w+")


def foreign_language(texts: Sequence[str], sample_size: int = 15) -> str | None:
    """The language of most of these card texts, unless that is English."""
    texts = [text for text in texts if text]
    sample = texts[:: max(1, len(texts) // sample_size)]
    votes = Counter(language for text in sample if (language := language_of(text)))
    english = votes.pop("English", 0)
    return votes.most_common(1)[0][0] if votes.total() > english else None


def language_of(text: str, *, least: int = 2) -> str | None:
    """The language of one text, if its script tells, or at `least` so many of its common words."""
    text = text[:500]
    words = set(_WORD.findall(text.lower()))
    hits = {language: len(words & common) for language, common in _LANGUAGES.items()}
    if hits["English"] >= 2 and hits["English"] == max(hits.values()):
        return "English"
    for language, script in _SCRIPTS.items():
        if len(script.findall(text)) > len(text) // 5:
            return language
    likeliest = max(hits, key=hits.__getitem__)
    return likeliest if hits[likeliest] >= (1 if likeliest == "English" else least) else None
