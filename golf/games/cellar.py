"""The cellar: a short story with an inventory."""

from typing import NamedTuple

from golf import Link


class State(NamedTuple):
    room: str = "cellar"
    bag: frozenset[str] = frozenset()


START = State()
ROOMS = {
    "cellar": "You wake on the floor of a cellar. Stairs climb to a door, and an arch opens east.",
    "stairs": "The door at the top of the stairs is locked. A worn mat lies before it.",
    "vault": "Beyond the arch it is too dark to see. Somewhere ahead, water drips a long way.",
    "well": "Your candle shows an open well, and on its rim a small iron key.",
}
ENDINGS = {
    "garden": "The key turns, and the door opens on a wet garden. You are free.",
    "water": "The floor ends. The water is very cold, and nobody hears you call.",
}


def screen(state: State) -> list[str | Link]:
    if state.room in ENDINGS:
        return [ENDINGS[state.room]]
    room, bag = state
    scene = "The well is black and quiet." if room == "well" and "key" in bag else ROOMS[room]
    choices = [
        (room == "cellar", "Climb the stairs", State("stairs", bag)),
        (room == "cellar", "Go through the arch", State("vault", bag)),
        (room == "cellar" and "candle" not in bag, "Take a candle", State(room, bag | {"candle"})),
        (room == "stairs" and "match" not in bag, "Lift the mat", State(room, bag | {"match"})),
        (room == "stairs" and "key" in bag, "Unlock the door", State("garden", bag)),
        (room == "vault" and bag >= {"candle", "match"}, "Light the candle", State("well", bag)),
        (room == "vault", "Feel your way forward", State("water", bag)),
        (room == "well" and "key" not in bag, "Take the key", State(room, bag | {"key"})),
        (room != "cellar", "Go back", State("cellar", bag)),
    ]
    pieces: list[str | Link] = [scene]
    if bag:
        pieces.append(f"\nYou carry: {', '.join(sorted(bag))}.")
    for offered, label, after in choices:
        pieces += ["\n", Link(label, after)] if offered else []
    return pieces
