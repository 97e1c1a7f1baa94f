"""Playing pages in real browsers. Needs the `browsers` extra, which is imported only on use."""

GRAPHICAL = ("chromium", "firefox", "webkit")
TEXT = ("w3m", "lynx", "links")
BROWSERS = (*GRAPHICAL, *TEXT)
