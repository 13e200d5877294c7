"""The state of a game, and the records that it is made of."""
