"""The kinds of page, by how a player moves. Emitters declare one, and the verifier plays it."""

from typing import Literal

# anchor: links to ids, with no script. query: links to URLs that a script draws.
# app: a script that keeps the state and answers clicks.
PageKind = Literal["anchor", "query", "app"]
