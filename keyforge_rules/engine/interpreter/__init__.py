"""Effects, compiled into steps that run on the stack of pending work."""
