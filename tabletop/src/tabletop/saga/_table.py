"""The scenario table: five columns of six entries, in the order of the die, each with its rules."""

from enum import StrEnum

# SAGA's four ranges, in inches. The Italian text calls them MC, C, M and L.
VERY_SHORT, SHORT, MEDIUM, LONG = 2, 4, 6, 12


class Terrain(StrEnum):
    """How the terrain is placed."""

    BORDERLAND = "Regione di Confine"
    MARSHLAND = "Terreno Paludoso"
    BLEAK_MOOR = "Brughiera Desolata"
    ROUGH_GROUND = "Terreno Accidentato"
    UNKNOWN_LANDS = "Terre Sconosciute"
    HEIGHTS = "Alture"


class Deployment(StrEnum):
    """Where, and in what order, the armies are placed."""

    REFUSED_FLANK = "Fianco Rifiutato"
    ENCOUNTER = "Incontro"
    MARCHING_COLUMN = "Colonna di Marcia"
    VANGUARD = "Avanguardia"
    PINCER = "Tenaglia"
    CONFUSION = "Confusione"


class Length(StrEnum):
    """Who starts, under what limit, and when the battle ends."""

    UNTIL_DUSK = "Fino al Crepuscolo"
    UNDER_PRESSURE = "Sotto Pressione"
    REGICIDE = "Regicidio"
    OVERCAST = "Cielo Coperto"
    PITCHED_BATTLE = "Battaglia Campale"
    CAUTION = "Precauzione"


class SpecialRule(StrEnum):
    """A change to SAGA's usual rules."""

    FORCED_MARCH = "Marcia Forzata"
    NIGHT_FIGHTING = "Combattimento Notturno"
    A_GOOD_DAY_TO_DIE = "Un Bel Giorno per Morire"
    NOSTALGIA = "Una Ventata di Nostalgia"
    HOSTILE_GROUND = "Ambiente Ostile"
    FOG = "Nebbia"


class Victory(StrEnum):
    """What is scored."""

    DOMINANCE = "Dominio"
    SHOW_OF_FORCE = "Dimostrazione"
    TARGET = "Bersaglio"
    OVERRUN = "Soverchiare"
    CARNAGE = "Carneficina"
    SACRIFICE = "Sacrificio"


COLUMNS: dict[str, type[StrEnum]] = {
    "terrain": Terrain,
    "deployment": Deployment,
    "length": Length,
    "special_rule": SpecialRule,
    "victory": Victory,
}

OPENING_LIMITS: dict[str, str] = {
    Length.UNTIL_DUSK: "Only 3 Saga dice are available.",
    Length.UNDER_PRESSURE: "No unit may be activated to charge or shoot, even by an ability or special rule.",
    Length.REGICIDE: "Only 3 Saga dice are available.",
    Length.OVERCAST: "No advanced Saga ability may be triggered.",
    Length.PITCHED_BATTLE: "Before the orders phase, the opponent rolls 4 Saga dice onto their own board.",
    Length.CAUTION: "No unit may be activated twice.",
}

RULES: dict[str, str] = {
    Terrain.BORDERLAND: (
        "The second player places 3 or 4 features, of which at least two are woods or marshes. At least one "
        'lies wholly in their own half, at most one is within 2" of a table edge, and none is within 4" of '
        "another."
    ),
    Terrain.MARSHLAND: (
        "From the first player on, take turns to place a feature or to pass for good. Each player's first is "
        'a marsh, and none is within 4" of another. Roll after placing one: a result below the number placed '
        "ends the set-up, as does the second pass."
    ),
    Terrain.BLEAK_MOOR: "Use the rulebook's universal method (page 54).",
    Terrain.ROUGH_GROUND: (
        "The second player picks 3 features, at least one of them large. The first player places them, at "
        'least one wholly more than 12" from both long edges. The second player may then move each by up to '
        '6". They stay at least 4" apart throughout.'
    ),
    Terrain.UNKNOWN_LANDS: (
        'The first player places 4 features, none of them large and none within 6" of another. The second '
        "player may then exchange table edges with them."
    ),
    Terrain.HEIGHTS: (
        "Each player picks 2 features, the second player first. The first that each picks is ruins or rocky "
        'ground. Then, the first player first, each places theirs wholly within 18" of their own edge, and '
        'at least 4" from any other.'
    ),
    Deployment.REFUSED_FLANK: (
        'Deploy within 18" of the short edge on your right. The first player deploys half of their units, '
        "the second player all of theirs, and the first player the rest."
    ),
    Deployment.ENCOUNTER: (
        'The first player picks a point on any edge, and deploys within 12" of it. The second player does '
        'the same from a point more than 24" from that one, keeping more than 6" from every enemy unit.'
    ),
    Deployment.MARCHING_COLUMN: (
        'Deploy within 12" of your edge, a unit at a time. Before each, both roll: the higher must deploy, '
        "and on a tie the first player. When one army is complete, the rest of the other follows."
    ),
    Deployment.VANGUARD: (
        'Deploy within 12" of your edge, each unit after your first within 4" of an earlier one. Go by kind, '
        "the first player first in each: mounted with ranged weapons, other mounted, foot with ranged "
        "weapons, other foot."
    ),
    Deployment.PINCER: (
        "Secretly split your units into equal detachments A and B, rounding up. The first player and then "
        'the second deploy A within 18" of both their own edge and the short edge on their right. Then they '
        "deploy B likewise, on their left."
    ),
    Deployment.CONFUSION: (
        "The first player picks a diagonal of the table. Deploy on your own edge's side of it, more than 6\" "
        "from it. The first player deploys everything first."
    ),
    Length.UNTIL_DUSK: "Each player has 6 turns.",
    Length.UNDER_PRESSURE: (
        "Each player has at most 6 turns. At the end of their 4th or any later one, a player may announce "
        "the end: their opponent then has one last turn."
    ),
    Length.REGICIDE: "Each player has at most 6 turns. A turn in which a Warlord is eliminated is the last.",
    Length.OVERCAST: "Each player has 5 turns. The first player then rolls: on 4 or more, each has a sixth.",
    Length.PITCHED_BATTLE: "Each player has 5 turns.",
    Length.CAUTION: "Each player has 5 turns.",
    SpecialRule.FORCED_MARCH: 'In the first two turns, units move only 4", as if a fatigue had been used.',
    SpecialRule.NIGHT_FIGHTING: (
        'As your activation phase begins, each of your units with no friendly unit within 4" takes a fatigue.'
    ),
    SpecialRule.A_GOOD_DAY_TO_DIE: "There is no special rule.",
    SpecialRule.NOSTALGIA: "Warlords generate one more Saga die, and mercenaries generate none.",
    SpecialRule.HOSTILE_GROUND: "All uneven terrain is dangerous as well.",
    SpecialRule.FOG: 'In the first three turns, no unit may shoot at or charge an enemy more than 6" away.',
    Victory.DOMINANCE: (
        "Massacre points. Whoever ends with more units on the table adds 2 for each unit of the difference."
    ),
    Victory.SHOW_OF_FORCE: (
        "Survival points. Add 1 for each melee that you win. Add 3, once, when a unit of yours with 4 or "
        "more figures is wholly within 6\" of the opponent's edge."
    ),
    Victory.TARGET: (
        "Massacre points. After deployment, each player marks an enemy unit. Its figures count double."
    ),
    Victory.OVERRUN: (
        'Survival points. Add 2 for each of your units that ends within 4" of a corner on the far side.'
    ),
    Victory.CARNAGE: (
        'Survival points. Add 2 for each of your units with 4 or more figures that ends more than 12" from '
        "your edge."
    ),
    Victory.SACRIFICE: "Massacre points. Add 1 for each of your own units that is eliminated outside melee.",
}
