"""The parts of the AST that only look at the game, compiled into functions of a state and a scope."""

from keyforge_rules.engine.queries import amounts, conditions, filters, players, selectors, values

# Importing them registers their compilers.
__all__ = ["amounts", "conditions", "filters", "players", "selectors", "values"]
