"""What a screen's text does not tell: the keys of its links, and its emphasis."""

from collections import Counter

from golf.rules.action import Action
from golf.rules.scene import Choice, Text
from golf.verify.players.query import QueryPage
from golf.verify.players.running import RunningPage
from golf.verify.players.window import ARROWS
from golf.verify.shown import Fault, Place
from golf.verify.walk import Edge, Walk

# How often each key is pressed where it has a link of each label, and where it has none.
_PRESSES = 3
_MOST_PRESSES = 150
_TAKES_SHORTCUTS = (
    "a key follows its link with Ctrl, Alt or Meta too, so it takes the browser's own"
)


def check_keys(walk: Walk) -> None:
    """A link's key follows it and does not scroll, and does nothing where there is no such link."""
    keyed = {}
    for spot in walk.right_spots():
        scene = walk.referee.game.screen(walk.views[spot][0].state)
        keyed[spot] = {link.key: link for link in scene.links if link.key}
    keys = sorted({key for links in keyed.values() for key in links})
    keys += [key.swapcase() for key in keys if key.isascii() and len(key) == 1 and key.isalpha()]
    pressed: Counter[tuple[str, str | None]] = Counter()
    for spot, links in keyed.items():
        # Going back is slow in a running page, so presses that change nothing follow each other.
        place = walk.spots[spot].place
        found = {key: links.get(key) or links.get(key.swapcase()) for key in keys}
        for key, link in sorted(found.items(), key=lambda pair: pair[1] is not None):
            case = key, link.label if link else None
            if pressed[case] < _PRESSES and pressed.total() < _MOST_PRESSES:
                pressed[case] += 1
                with walk.checking(spot):
                    place = _press(walk, spot, place, key, link)


def emphasis_warnings(walk: Walk) -> list[str]:
    """Plain text in its place plays as well, and emitters may not know emphasis."""
    game, seen, plain = walk.referee.game, set(), dict[str, str]()
    for (place, _), views in zip(walk.spots, walk.views, strict=True):
        for piece in game.screen(views[0].state).pieces if views else ():
            if isinstance(piece, Text) and piece.emphasis and piece not in seen:
                seen.add(piece)
                shown = walk.page.look(place).emphasis
                if any((word, piece.emphasis) not in shown for word in piece.text.split()):
                    plain.setdefault(piece.emphasis, piece.text)
    return [f"{kind.title()}({text!r:.40}) is shown as plain text" for kind, text in plain.items()]


def _press(walk: Walk, spot: int, place: Place, key: str, link: Choice | None) -> Place:
    """Returns a place that still shows the spot's screen."""
    page, first, view = walk.page, walk.spots[spot].place, walk.views[spot][0]
    if link is None:
        pressed = page.press(place, key, place.next_seed)[0]
        if page.look(pressed).marked != page.look(first).marked:
            raise Fault(f"the key {key!r} has no link here, and changes the screen")
        return pressed if pressed.steps else first
    for modifier in ("Control", "Alt", "Meta") if key not in ("Control", "Alt") else ():
        held, is_left_alone = page.press(place, f"{modifier}+{key}", place.next_seed)
        if not is_left_alone or page.look(held).marked != page.look(first).marked:
            page.warnings += {_TAKES_SHORTCUTS} - {*page.warnings}
        elif held.steps:
            place = held
    pressed, scrolls = page.press(place, key, place.next_seed)
    page.look(pressed)  # While the page is still there.
    edge = Edge(spot, view, view.moves.index(link.action))
    check_arrival(walk, edge, pressed, f"the key {key!r}")
    if scrolls:
        raise Fault(f"the key {key!r} may also scroll the page: it needs preventDefault()")
    takes_swipes = page.kind == "app" or walk.referee.options.polished
    if takes_swipes and key in ARROWS and isinstance(page, QueryPage | RunningPage):
        check_arrival(walk, edge, page.swipe(first, key, first.next_seed), f"a swipe for {key}")
    return first


def check_arrival(walk: Walk, edge: Edge, place: Place, what: str) -> None:
    [clicked] = walk.follow(edge.spot, [edge.link])
    if clicked in walk.faults:
        return  # The view is only one guess at what is hidden.
    problem = walk.faults.get(walk.arrive(edge, place))
    if walk.page.kind == "query" and place.url == walk.spots[edge.spot].place.url:
        stays = place.url == walk.spots[clicked].place.url
        problem = problem or (None if stays else "nothing happens")
    if problem:
        click = edge.view.clicks[edge.link]
        wanted = f"make {click}" if isinstance(click, Action) else f"follow the link {click!r}"
        raise Fault(f"{what} does not {wanted}: {problem}")
