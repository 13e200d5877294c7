"""Words that only say again what a text has said: finding them, and checking that they are true."""
