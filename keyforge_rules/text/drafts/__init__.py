"""Nodes that exist only while text is being read. They keep the shape of the words.

Parsing gives a *draft*: the AST's own nodes with these among them. Binding replaces the references, and
lowering the rest. In a draft, a node's label says which words it came from (see `labels`).
"""

# ruff: noqa: F403
from keyforge_rules.text.drafts.base import *
from keyforge_rules.text.drafts.gaps import *
from keyforge_rules.text.drafts.omissions import *
from keyforge_rules.text.drafts.phrases import *
from keyforge_rules.text.drafts.references import *
from keyforge_rules.text.drafts.sentences import *
