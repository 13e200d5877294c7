"""`python -m tabletop` is the `tabletop` command."""

from tabletop._cli import main

main()
