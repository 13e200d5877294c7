"""What a card does, read off its AST."""

from keyforge_rules.catalog.tags.tag import BROAD_KINDS, TAG_KINDS, Tag, TagKind
from keyforge_rules.catalog.tags.tagging import readable_tags, tags_of
from keyforge_rules.catalog.tags.walking import Visit, walk

__all__ = ["BROAD_KINDS", "TAG_KINDS", "Tag", "TagKind", "Visit", "readable_tags", "tags_of", "walk"]
