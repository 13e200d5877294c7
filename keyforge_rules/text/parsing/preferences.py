"""The rules that settle ambiguity. Each is a cost on some builders, and the cheapest reading wins.

Readings that tie and differ are an `ambiguous` error.
"""

_RULES: dict[str, tuple[int, str]] = {
    # "You may A and B" offers both, and "they lose 1 æmber and draw a card" is all theirs.
    "A subject or a modal governs as much as it can": (
        2,
        "and_then or_else one_or_both_of and_also may_either",
    ),
    # "Destroy it unless you discard a card."
    '"Unless" offers a choice where it can': (1, "unless_last unless_first"),
    # In "a card that shares a house with a creature in your hand", the creature is in the hand.
    "A modifier belongs to the nearest noun": (1, "further_modifier"),
    # "Take control of the enemy creature in the center of your opponent's battleline."
    '"In the center" says which card before it says where to': (3, "place_in_center"),
    # "Each creature and artifact", "from your hand and your archives".
    "Nouns and piles are joined before whole phrases are": (1, "all_groups any_group"),
    # "The chosen creature with the lowest power" is a description; "the chosen creature" is not.
    "A phrase that can refer back does": (1, "the_definite"),
    '"The" begins a description only where it cannot refer back': (2, "the_described"),
    # "For each card you have played this turn" counts plays, wherever the cards now are.
    "History is counted before it describes": (3, "with_history played_by"),
    # "Keys cost -1 while the tide is high and +1 while the tide is low."
    "A condition at the end belongs to the nearest part": (1, "provided_last"),
    # A card may be named "Giant" or "Ward", and "Power" is a trait.
    "A word is the game's own before it is a name, and a name before it is a trait": (
        1,
        "name_head names_head named_as",
    ),
    "The card's own name, standing alone, is the card itself": (2, "named_card"),
    "A trait stands for a noun only as a last resort": (2, "trait_head traits_head"),
    # "You cannot play more than 2 cards" is a limit; "if you did not discard a card" looks to this ability.
    "A number is a limit, and a deed is this ability's, where it can be": (
        1,
        "player_forbidden did_not_this_turn",
    ),
    # "Destroy a creature and its controller loses 1 æmber instead."
    '"Instead" belongs to the whole clause': (1, "predicate_in_place"),
    # "While you are haunted, you may use Mars creatures as if they belonged to the active house."
    '"You may" gives a permission before it gives a move of its own': (2, "at_will_while at_will_rationed"),
    # "Discard 1 card" has its noun; "put a counter on one of them" is not about some kind of "one".
    "Words are taken to be left out only where nothing else fits": (
        3,
        "same_kind those_which those_that some_which another_such some_of_those_which all_of_those_which "
        "so_much_as_before ahead_as_before having_as_before there_as_before remove_as_before move_as_before "
        "give_as_before make_as_before per_one_done per_so_many_done per_one_treated per_one_which "
        "all_so_many did_so_many "
        "changed_in_place yet_another_such being_as_before none_such so_much_as_done "
        "done_to_it copy_head "
        "so_often_again likewise_to deal_as_much more_such each_of_them those_of_yours those_of_theirs "
        "either_of_them next_such as_many_such other_such state_as_before there_are_as_before one_by_order "
        "level_as_before as_many_as_treated still_in_play "
        "so_many_were_treated own_such rated_among_which per_one_done_by ranked_possession_as_before "
        "both_options once_more per_each_that neither_of_them",
    ),
    # "After it destroys a creature with splash-attack" is about how, and not about which creature.
    '"With" gives the means of a harm before it describes the victim': (1, "destroying_anyhow"),
    # "Its splash-attack is increased by 2."
    "A keyword stands for its value before it stands for its damage": (1, "damage_resized"),
    # "If you have 3 æmber, double it."
    '"It" is damage only where it can be nothing else': (4, "double_that_damage resize_that_damage"),
    # "Increase its splash-attack by 1."
    "A keyword is its value before it is its damage": (2, "resize_damage"),
    # "Enemy creatures cannot reap during your turn."
    "A time at the end is the event's before it is the whole sentence's": (1, "in_turn_of"),
    # "Destroy each creature, except for tokens"; "if a creature is stunned, …".
    "Words are a remark, or a trigger without its usual word, only where they can be nothing else": (
        6,
        "with_remark cards_do_except cards_have_except supposing that_very_turn animated animated_for "
        "put_under_control "
        "one_hit_or_another the_other_of_each rated_rounded "
        "acting heal_outright along_with",
    ),
    # "If a creature is healed, …" is a trigger, unless it goes on from an effect that heals.
    'A verb is one of this ability\'s, with no "this way", only where it can be nothing else': (
        7,
        "did_just_now was_destroyed_so died_so died_in_turn_of "
        "damage_just_taken damage_just_given just_was just_got so_many_just_were so_many_got "
        "so_much_just_was just_became_token",
    ),
    # "Deal damage to enemy creatures equal to its power", "both creatures and artifacts".
    "Words count or join cards only where they can do nothing else": (
        3,
        "so_many_as upgraded under_control_of both_groups either_group cards_in_piles all_the",
    ),
    # "If any were destroyed" counts results; "if any die" is about the cards just named.
    "A bare quantity stands for cards only as a last resort": (8, "exactly_so_many_of_them any_of_them"),
    # "Whenever a creature is stunned, …", "when a key is forged, …".
    '"When" begins an event before it begins a state': (1, "standing_when"),
    # "After a creature reaps or fights" is one event.
    "Events are joined only where their verbs or nouns cannot be": (3, "triggered_by_any"),
    # "If you destroy a creature, ...", "the creature destroyed by its splash-attack this turn".
    "What an ability has itself done comes before what the turn's history holds": (
        1,
        "causing_destruction sacrificing causing_damage done_by_card card_did_harm "
        "harmed_just_now was_harmed_just_now harm_was_done",
    ),
    # "Take control of a creature until this leaves play."
    "A phrase with a meaning of its own comes before its parts": (
        1,
        "having_some adjust moved_amber values_among same_house all_keys "
        "the_player_who for_ever lasting some_of_rest in_coming_turn "
        "ahead_of_opponent inflected_times inflected_rounded rounded_per in_order_to",
    ),
}

COSTS: dict[str, int] = {builder: cost for cost, builders in _RULES.values() for builder in builders.split()}
