"""A loop over a table of constants, with each column spelt in its own best way."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from math import fmod

from golf.compiler.choices import Inapplicable
from golf.compiler.ir import logic
from golf.compiler.ir.node import Type, var
from golf.compiler.js import tree
from golf.compiler.js.affine import even_steps, formula, whole_number
from golf.compiler.js.arrays import array_of, texts_of
from golf.compiler.js.effects import effects
from golf.compiler.js.expressions import (
    Call,
    Empty,
    Index,
    Member,
    Object,
    PrimitiveVariable,
    String,
    StringVariable,
    Variable,
)
from golf.compiler.js.patterns import matched
from golf.compiler.js.scopes import has_closure
from golf.compiler.js.statements import Arrow, Statement
from golf.compiler.js.strings import shared_start, summed, terms_of
from golf.compiler.js.tree import Js
from golf.compiler.selection.selector import Selector
from golf.compiler.selection.text import chosen_text, concatenated
from golf.compiler.whole_program.analysis import WholeProgram

_MOST_ROWS, _SMALL = 40, 100
_NUMBER, _TEXT = PrimitiveVariable("number"), StringVariable("text")
# Each column: the variable that takes it, and its entries.
Columns = dict[Js, list[Js]]


def split_table(program: WholeProgram) -> Iterator[Js]:
    """`[['a',1],['b',2]].map(([x,y])=>…)` to `['a','b'].map((x,i)=>(y=i+1,…))`."""
    for js in program.calls:
        match js:
            case Call(
                Member(table, "map" | "flatMap" | "some" | "every" as method),
                [Arrow([pattern, *place], body)],
            ) if 1 < len(rows := _rows(program.value_of(table))) <= _MOST_ROWS:
                columns = _columns(pattern, rows)
                if columns and not (isinstance(body, Statement) or has_closure(body)):
                    index = place[0] if place else program.fresh("row", _NUMBER)
                    columns, body = _with_lookups(program, columns, body)
                    for source, callback in _respelt(program, columns, index, body):
                        yield program.replaced(js, tree.method(source, method, callback))


def _rows(table: Js) -> Sequence[Js]:
    """Empty unless it is a constant."""
    if texts := texts_of(table):
        return list(map(tree.string, texts))
    is_constant = tree.is_listed(table) and effects(table).pure and not effects(table).reads
    return table.kids if is_constant else ()


def _columns(pattern: Js, rows: Sequence[Js]) -> Columns | None:
    if isinstance(pattern, Variable | Empty):
        return {pattern: list(rows)} if isinstance(pattern, Variable) else {}
    if not all(tree.is_listed(js) for js in (pattern, *rows)):
        return None
    if any(len(row.kids) < len(pattern.kids) for row in rows):
        return None
    found: Columns = {}
    for at, part in enumerate(pattern.kids):
        if (more := _columns(part, [row.kids[at] for row in rows])) is None:
            return None
        found |= more
    return found


def _with_lookups(program: WholeProgram, columns: Columns, body: Js) -> tuple[Columns, Js]:
    """`{a:1,b:2}[x]` is a column too, and may take the place of `x`. So is `dx+dy*8`."""
    for js in tree.walk(body):
        if entries := _answers(js, columns, body) or _offsets(js, columns, body):
            found = program.fresh("found", _TEXT if isinstance(entries[0], String) else _NUMBER)
            body = tree.substituted(body, {js: found})
            columns = {name: each for name, each in columns.items() if name in effects(body).reads}
            columns[found] = entries
    return columns, body


def _answers(js: Js, columns: Columns, body: Js) -> list[Js] | None:
    """For each row, the constant that an object has under a column's text, or under `'k'+x`."""
    match js:
        case Index(Object(keys, values), key) if all(map(str.isidentifier, keys)):
            *start, name = terms_of(key) or [key]
            if name in columns and name not in effects(body).writes:
                table = dict(zip(map(tree.string, keys), values, strict=True))
                found = [table.get(summed([*start, entry]), js) for entry in columns[name]]
                are_texts = all(isinstance(each, String) for each in found)
                return found if are_texts or None not in map(whole_number, found) else None
    return None


def _offsets(js: Js, columns: Columns, body: Js) -> list[Js] | None:
    found = matched("$dx + $dy * $width", js)
    if not (found and {found["dx"], found["dy"]} <= columns.keys() - effects(body).writes):
        return None
    across, down = _numbers(columns[found["dx"]]), _numbers(columns[found["dy"]])
    if not (across and down and (width := whole_number(found["width"]))):
        return None
    return [tree.number(dx + dy * width) for dx, dy in zip(across, down, strict=True)]


def _numbers(entries: Sequence[Js]) -> list[int]:
    """Empty unless all are small whole numbers."""
    found = [n for js in entries if (n := whole_number(js)) is not None and abs(n) < _SMALL]
    return found if len(found) == len(entries) else []


def _is_only_added(name: Js, body: Js) -> bool:
    """Then it may be -0 in the place of 0."""
    return all(matched("$a + $b", js) for js in tree.walk(body) if name in js.kids)


def _remainders(item: Js, lead: Sequence[Js], entries: Sequence[Js]) -> Iterator[Js]:
    """Beside `[-1,-6,6,1]`, the column `[-1,0,0,1]` is `item%6`."""
    given, wanted = _numbers(lead), _numbers(entries)
    for by in range(2, max(map(abs, given)) + 1) if given and wanted else ():
        if [int(fmod(n, by)) for n in given] == wanted:
            yield tree.binary("%", item, tree.number(by))


def _respelt(
    program: WholeProgram, columns: Columns, index: Js, body: Js
) -> Iterator[tuple[Js, Js]]:
    """With all the columns side by side, and with the one that gains most from being the source."""
    if len(columns) > 1:
        rows = tree.array(*map(tree.array, *columns.values()))
        yield rows, tree.arrow([tree.array(*columns), index], body)
    found = {name: _looked_up(program, entries, index) for name, entries in columns.items()}
    leads = {name: _lead(entries) for name, entries in columns.items()}
    addends = [name for name in columns if _is_only_added(name, body)]

    def beside(lead: Js, item: Js) -> dict[Js, Js]:
        """The other columns."""
        ways = {name: _remainders(item, columns[lead], columns[name]) for name in addends}
        return {n: tree.shortest(js, *ways.get(n, ())) for n, js in found.items() if n is not lead}

    def size(lead: Js) -> int:
        return leads[lead][0].size + sum(js.size for js in beside(lead, index).values())

    for lead in sorted(columns, key=size)[:2]:
        item, (source, start) = program.fresh("entry", lead), leads[lead]
        own = summed([start, item]) if start.size > 2 else item
        values = {**found, **beside(lead, item), lead: own}
        names = {name: program.fresh("column", name) for name in columns}
        steps = [tree.assign(names[name], value) for name, value in values.items()]
        yield source, tree.arrow([item, index], tree.comma(*steps, tree.substituted(body, names)))


def _lead(entries: Sequence[Js]) -> tuple[Js, Js]:
    """The array, and the text that has been taken off the start of every entry."""
    texts = [js.text for js in entries if isinstance(js, String)]
    start = shared_start(texts) if len(texts) == len(entries) else ""
    if len(start) * (len(texts) - 1) < 4:
        return array_of(entries), tree.string("")
    return array_of([tree.string(text[len(start) :]) for text in texts]), tree.string(start)


def _looked_up(program: WholeProgram, entries: Sequence[Js], index: Js) -> Js:
    """The shortest code for `entries[index]`: a table, a formula, or one for each field."""
    ways = [tree.index(array_of(entries), index)]
    selector, key = Selector(), var("row", Type(0, len(entries) - 1))
    selector.declare(key, index)
    numbers = {at: n for at, js in enumerate(entries) if (n := whole_number(js)) is not None}
    texts = {at: js.text for at, js in enumerate(entries) if isinstance(js, String)}
    with suppress(Inapplicable):
        if len(numbers) == len(entries):
            ways.append(selector.select(logic.table(key, numbers)))
        if len(texts) == len(entries):
            ways.append(concatenated(chosen_text(selector, key, texts), as_string=True))
    if all(map(tree.is_listed, entries)) and len({len(js.kids) for js in entries}) == 1:
        parts = zip(*[js.kids for js in entries], strict=True)
        ways.append(tree.array(*[_looked_up(program, part, index) for part in parts]))
    tables = [table for js in entries if (table := even_steps(js))]
    if len(tables) == len(entries) and len({table.shape for table in tables}) == 1:
        each_step = zip(*[table.steps for table in tables], strict=True)
        steps = [_looked_up(program, list(map(tree.number, each)), index) for each in each_step]
        y, x = program.fresh("y", _NUMBER), program.fresh("x", _NUMBER)
        ways.append(formula(tables[0].shape, steps, y, x))
    return tree.shortest(*ways)
