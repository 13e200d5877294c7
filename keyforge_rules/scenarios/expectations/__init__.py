"""What a scenario expects, read into checks on a game."""

from keyforge_rules.scenarios.expectations.options import options_check
from keyforge_rules.scenarios.expectations.reading import read_expectations
from keyforge_rules.scenarios.expectations.sight import Check, Sight

__all__ = ["Check", "Sight", "options_check", "read_expectations"]
