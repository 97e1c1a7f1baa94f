"""Finding the smallest plan whose files still play."""

from collections.abc import Callable, Iterator, Sequence

from golf.shrink.project.assemble import Assembler, Layout, Plan


def boldest_plan(
    assembler: Assembler, layouts: Sequence[Layout], minifies: bool, passes: Callable[[Plan], bool]
) -> Plan | None:
    """Mostly the first try passes. If not, each choice is made in turn, from the safe side.

    The last of `layouts` is the safest. None if not even that passes.
    """
    choices: list[Callable[[Plan], Iterator[Plan]]] = [
        lambda plan: (plan._replace(layout=layout) for layout in layouts)
    ]
    if minifies:
        choices += [
            lambda plan: _with_scripts(assembler, plan),
            lambda plan: (plan._replace(sheets=chain) for chain in assembler.chains(plan, True)),
            lambda plan: iter([plan._replace(trusting=True)]),
        ]
    boldest = safest = Plan(layouts[-1])
    for choice in choices:
        boldest = next(choice(boldest))
    if passes(boldest):
        return boldest
    if not passes(safest):
        return None
    plan = safest
    for choice in choices:
        plan = next(filter(passes, choice(plan)), plan)
    return plan


def _with_scripts(assembler: Assembler, plan: Plan) -> Iterator[Plan]:
    for encloses in (True, False):
        start = plan._replace(encloses=encloses)
        for chain in assembler.chains(start, is_css=False):
            if chain or not encloses:
                yield start._replace(scripts=chain, encloses=encloses and bool(chain))
