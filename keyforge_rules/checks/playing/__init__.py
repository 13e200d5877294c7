"""Setting a card to work on made-up boards: `try`, and `check --playtest`."""
