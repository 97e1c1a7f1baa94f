"""Two loops over the rows and the columns of a rectangle, as one loop over its cells."""

from collections.abc import Iterator

from golf.compiler.js import tree
from golf.compiler.js.affine import whole_number
from golf.compiler.js.arrays import texts_of
from golf.compiler.js.effects import effects
from golf.compiler.js.expressions import Call, Member
from golf.compiler.js.parse import js as fragment
from golf.compiler.js.scopes import has_closure, name_of, set_by
from golf.compiler.js.statements import Arrow, Statement
from golf.compiler.js.tree import Js
from golf.compiler.whole_program.analysis import WholeProgram
from golf.compiler.whole_program.loops import NUMBER, opened


def flatten_rectangle(program: WholeProgram) -> Iterator[Js]:
    """`rows.flatMap((r,y)=>columns.map((c,x)=>…))` to `cells.map((c,i)=>(y=i/W|0,x=i%W,…))`.

    The index of that one loop is the cell's number, so a grid can be drawn in it too.
    """
    for js in program.calls:
        match js:
            case Call(
                Member(rows, "flatMap"),
                [Arrow(_, Call(Member(row, "map" | "flatMap" as method), [Arrow() as inner])) as f],
            ) if _is_plain(f) and _is_plain(inner):
                for cells, callback in _as_one(program, rows, f, row, inner):
                    yield program.replaced(js, tree.method(cells, method, callback))


def _is_plain(callback: Arrow) -> bool:
    """Whether its parameters can become variables that each round sets again."""
    body = callback.body
    keeps_them = set_by(callback).isdisjoint(effects(body).writes) and not has_closure(body)
    return len(callback.params) < 3 and keeps_them and not isinstance(body, Statement)


def _as_one(
    program: WholeProgram, rows: Js, outer: Arrow, row: Js, inner: Arrow
) -> Iterator[tuple[Js, Js]]:
    lines = texts_of(program.value_of(rows))
    is_text = row in [tree.array(tree.spread(line)) for line in outer.params[:1]]
    widths = set(map(len, lines)) if is_text else {_length(program, row)}
    height, width = _length(program, rows), widths.pop() if len(widths) == 1 else 0
    if not (height and width):
        return
    index, letter = program.fresh("cell", NUMBER), program.fresh("letter", NUMBER)
    y, x = program.fresh("row", NUMBER), program.fresh("column", NUMBER)
    own = sorted(set_by(outer) | set_by(inner), key=name_of)
    names = {old: program.fresh("value", old) for old in own}
    names |= dict(zip(outer.params[1:], [y], strict=False))
    names |= dict(zip(inner.params[1:], [x], strict=False))
    size = tree.number(width)
    same = [fragment(code, y=y, x=x, w=size) for code in ("$y * $w + $x", "$x + $y * $w")]

    def each_cell(member: Js) -> Js:
        given = [(outer.params[0], _member(program, rows, y)), (inner.params[0], member)]
        plain = {name: value for name, value in given if value in (x, y)}
        steps = [tree.assign(name, value) for name, value in given if name not in plain]
        body = tree.substituted(tree.comma(*steps, inner.body), names | plain)
        places = fragment("$y = $i / $w | 0, $x = $i % $w", y=y, x=x, i=index, w=size)
        body = tree.substituted(body, dict.fromkeys(same, index))
        return Arrow((letter, index), tree.comma(places, body))

    count = tree.number(height * width)
    yield fragment("[...Array($count)]", count=count), each_cell(_member(program, row, x))
    if is_text:
        whole = tree.shortest(tree.string("".join(lines)), fragment("$rows.join``", rows=rows))
        yield tree.array(tree.spread(whole)), each_cell(letter)


def _length(program: WholeProgram, array: Js) -> int:
    """0 unless it is a constant."""
    value = program.value_of(array)
    if effects(value).reads or not effects(value).pure:
        return 0
    if count := opened(program, value).length:
        return 0 if opened(program, value).skips else whole_number(count) or 0
    return len(value.kids if tree.is_listed(value) else texts_of(value))


def _member(program: WholeProgram, array: Js, index: Js) -> Js:
    loop = opened(program, program.value_of(array))
    return index if loop.member is loop.index and not loop.skips else tree.index(array, index)
