"""Rewrite grammar/compiled.json after a change to the grammar: python tools/compile_grammar.py"""

from keyforge_rules.text.parsing.compiling import SHIPPED, text_to_ship

if __name__ == "__main__":
    SHIPPED.write_text(text_to_ship(), encoding="utf-8", newline="\n")
