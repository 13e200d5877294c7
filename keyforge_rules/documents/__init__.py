"""Safe readers for the text, JSON, YAML and tables that users bring. They raise only `FileError`."""

from keyforge_rules.documents.document import Document, parse_document, read_document
from keyforge_rules.documents.inputs import Input, content_of
from keyforge_rules.documents.source import Place, Source, decode, read_bytes, read_source

__all__ = [
    "Document",
    "Input",
    "Place",
    "Source",
    "content_of",
    "decode",
    "parse_document",
    "read_bytes",
    "read_document",
    "read_source",
]
