"""What a card does, read off its AST."""

from keyforge_rules.catalog.tags.tag import TAG_KINDS, Tag, TagKind
from keyforge_rules.catalog.tags.tagging import tags_of
from keyforge_rules.catalog.tags.walking import Visit, walk

__all__ = ["TAG_KINDS", "Tag", "TagKind", "Visit", "tags_of", "walk"]
