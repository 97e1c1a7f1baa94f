"""Where the order of a set cannot be seen, though the page does not share it with Python."""

import builtins
from collections.abc import Callable

from golf.compiler.code import nodes
from golf.compiler.code.nodes import Local
from golf.compiler.code.order import Counts, Tally, gathering
from golf.compiler.direct.context import Change, Context, set_order
from golf.compiler.direct.facts import Mark
from golf.compiler.direct.types import SETS, VALUES, Site, Type, reachable
from golf.compiler.direct.values import Value
from golf.rules.board import Board


def check_order_free(
    ctx: Context,
    loop: nodes.For,
    member: Type,
    changes: list[Change],
    type_of: Callable[[Local], Type],
) -> None:
    """Refuses a loop over a set, unless every order of its members gives the same."""
    is_natural = member.is_whole and bool(member.whole and member.whole.least >= 0)
    found = gathering(loop, ctx.frame.routine, lambda local: _class(type_of(local)), is_natural)
    if not found:
        raise set_order()
    objects = {site for local in found.gathered for site in type_of(local).sites}
    seen = reachable(map(type_of, found.read))
    for subject, _, _ in changes:
        is_private = subject in objects and subject not in seen
        if not (is_private if isinstance(subject, Site) else subject in found.gathered):
            raise set_order()
    runs_code = any(site.routine for site in seen)
    if runs_code and (changes or any(local.captured for local in found.gathered)):
        raise set_order()
    for site in (site for local in found.reordered for site in type_of(local).sites):
        ctx.facts.mark(Mark.UNORDERED, site)


def _class(type: Type) -> builtins.type | None:
    if type.is_whole:
        return int
    if type.is_only(list):
        return Counts if type.members.is_whole else list
    if type.is_only(*SETS):
        return set
    if type.is_only(dict) and type.slot(VALUES).is_whole:
        return Tally
    return next((cls for cls in (dict, Board) if type.is_only(cls)), None)


def may_tie(key: Value | None) -> bool:
    """Whether different members may have one key. They cannot if it holds the member itself."""
    if not (key and key.type.present):
        return False
    routines = [site.routine for site in key.type.sites]
    match routines:
        case [nodes.Routine(parameters=[[member, _, _]], body=[nodes.Return(result)])]:
            parts = result.elements if isinstance(result, nodes.Display) else [result]
            return bool(key.type.scalars) or not any(
                isinstance(part, nodes.Read) and part.local is member for part in parts
            )
    return True
