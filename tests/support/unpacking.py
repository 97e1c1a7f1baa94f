"""For tests that read or spoil the script of a query page, which may have come out packed."""

from golf.pack.handler import with_open_script


def unpacked(page):
    """A page that does the same, with its script in the open."""
    opened = with_open_script(page.removeprefix("\ufeff"))
    return page if page.endswith(opened) else "\ufeff" + opened
