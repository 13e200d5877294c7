"""The one exception that the package raises for a user's mistake."""


class TabletopError(ValueError):
    """A bad file, die or choice. The message says where and why, and nothing has changed."""
