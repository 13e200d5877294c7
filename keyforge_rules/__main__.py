"""`python -m keyforge_rules`."""

from keyforge_rules.cli.app import main

if __name__ == "__main__":
    main()
