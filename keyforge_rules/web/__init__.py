"""The workbench: a page in `page/`, and the JSON API beneath it. It needs the `web` extra.

The server remembers no set and no game. The page keeps them, and sends them with each request.
"""
