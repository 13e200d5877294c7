"""The rulings need the corpus, so test_rulings.py runs them, and skips without it."""

collect_ignore = ["rulings.keyforge.yaml"]
