"""From one sentence to its readings, by way of the grammar in `grammar/`."""
