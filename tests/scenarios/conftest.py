"""These files need the corpus, so test_rulings.py and test_unrecorded.py run them, and skip without it."""

collect_ignore = ["rulings.keyforge.yaml", "archon-powers.keyforge.yaml", "keyraken.keyforge.yaml"]
