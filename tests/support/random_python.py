"""Seeded random functions, for comparing what the compiler makes of them with Python itself."""

import re
from contextlib import suppress
from textwrap import indent
from warnings import catch_warnings

PREAMBLE = """\
from golf import Board
GLYPHS = "_XO"
START = Board.filled("_", width=3, height=2)
TABLE = [3, -1, 4, 1, -5, 9]
PAIRS = [(0, 1), (2, -3), (-1, 5)]
WORTH = {"_": 0, "X": 7, "O": -2}
def click(board, cell): return None
def helper(x, y=2):
    if x > y:
        return x - y
    return x * y
"""
SMALL = [0, 1, 2, 3, 5, 7, 8, 10, 31, 32, 255, -1, -2, -7]
LARGE = [2**31, -(2**31), 2**32 + 5, 3**40]


class RandomFunction:
    """Pure arithmetic, lists and loops, with numbers of any size."""

    constants = SMALL + LARGE

    def __init__(self, random):
        self.random = random
        self.names = ["a", "b"]
        self.fresh = 0

    def source(self):
        body = self.block(2, in_loop=False)
        lines = ["def f(board, a, b):", *body, f"    return {self.number(3)}"]
        return PREAMBLE + "\n".join(lines) + "\n"

    def pick(self, *options):
        return self.random.choice(options)()

    def name(self, stem):
        self.fresh += 1
        return f"{stem}{self.fresh}"

    def small(self, depth):
        return f"({self.number(depth)}) % {self.random.choice([3, 5, 6])}"

    def cell(self, depth):
        return self.pick(lambda: f"({self.number(depth)}) % 6", lambda: f"{self.small(depth)} - 6")

    def glyph(self, depth):
        return self.pick(
            lambda: repr(self.random.choice("_XO")),
            lambda: f"board[{self.cell(depth)}]",
            lambda: f"GLYPHS[({self.number(depth)}) % 3]",
        )

    def number(self, depth):
        choice = self.random.choice
        if depth <= 0:
            return self.pick(
                *[lambda: choice(self.names)] * 2, lambda: f"({choice(self.constants)})"
            )

        def inner():
            return self.number(depth - 1)

        return self.pick(
            *[lambda: f"({inner()} {choice('+-*&|^+-')} {inner()})"] * 4,
            *[lambda: f"({inner()} {choice(['//', '%'])} ({inner()} or 3))"] * 2,
            lambda: f"({inner()} {choice(['//', '%'])} {choice([2, 3, 4, 7, -3, -4, 2**33])})",
            lambda: f"({inner()} {choice(['<<', '>>'])} ({inner()} % {choice([4, 31, 40, 70])}))",
            lambda: f"({inner()} ** {choice([2, 3])})",
            lambda: f"({choice(['-', '~', 'abs', 'helper'])}({inner()}))",
            lambda: f"{choice(['min', 'max', 'helper'])}({inner()}, {inner()})",
            lambda: f"divmod({inner()}, {choice([3, -5])})[{choice([0, 1])}]",
            lambda: f"({inner()} if {self.test(depth - 1)} else {inner()})",
            lambda: f"({inner()} {choice(['and', 'or'])} {inner()})",
            lambda: f"({self.test(depth - 1)})",
            lambda: f"TABLE[{self.cell(depth - 1)}]",
            lambda: f"{choice(['sum', 'len'])}({self.numbers(depth - 1)})",
            lambda: f"{choice(['min', 'max'])}({self.numbers(depth - 1)}, default=4)",
            lambda: f"[{self.small(0)}, *{self.numbers(depth - 1)}][{choice([0, -1])}]",
            lambda: f"[*{self.numbers(depth - 1)}, 2].{choice(['index', 'count'])}(2)",
            lambda: f"next(iter({self.numbers(depth - 1)}), -4)",
            lambda: f"board.count({self.glyph(depth - 1)})",
            lambda: f"{choice(['WORTH[{}]', 'GLYPHS.index({})']).format(self.glyph(depth - 1))}",
            lambda: f"(board.index('X') if 'X' in board else {inner()})",
        )

    def test(self, depth):
        choice = self.random.choice

        def compare():
            return choice(["<", "<=", ">", ">=", "==", "!="])

        if depth <= 0:
            return f"{self.number(0)} {compare()} {self.number(0)}"
        number, less = self.number, depth - 1
        return self.pick(
            lambda: f"{number(less)} {compare()} {number(less)}",
            lambda: f"{number(less)} {compare()} {number(less)} {compare()} {number(0)}",
            lambda: f"({self.test(less)} {choice(['and', 'or'])} {self.test(less)})",
            lambda: f"(not {number(less)})",
            lambda: f"{self.small(less)} {choice(['in', 'not in'])} {self.numbers(less)}",
            lambda: f"{choice(['any', 'all'])}({self.numbers(less)})",
            lambda: f"{self.glyph(less)} {choice(['==', '!='])} {self.glyph(less)}",
            lambda: f"{self.glyph(less)} in {choice(['board', repr('XO')])}",
            lambda: f"board.has_line({self.glyph(less)}, {choice([1, 2, 3])})",
            lambda: f"(board == {choice(['START', self.board(less)])})",
        )

    def board(self, depth):
        return self.pick(
            lambda: f"board.put({self.cell(depth)}, {self.glyph(depth)})",
            lambda: f"board.drop({self.cell(depth)}, {self.glyph(depth)})",
            lambda: f"board.swap({self.cell(depth)}, {self.cell(depth)})",
        )

    def numbers(self, depth):
        choice = self.random.choice
        plain = [
            lambda: f"list(range({self.small(depth)}))",
            lambda: f"list(range({self.small(0)} - 2, {self.small(0)}, {choice([1, 2, -1])}))",
            lambda: f"[{self.small(depth)}, {self.small(0)}, 4]",
            lambda: f"board.neighbours({self.cell(0)})",
            lambda: f"TABLE[{self.small(0)}:]",
            lambda: "[x * y for x, y in PAIRS]",
            lambda: "[n for n, g in enumerate(board) if g == 'X']",
        ]
        if depth <= 0:
            return self.pick(*plain)
        return self.pick(
            *plain,
            *[lambda: self.comprehension(depth - 1)] * 4,
            lambda: f"({self.numbers(depth - 1)} + {self.numbers(0)})",
            lambda: f"sorted({choice(['', 'set'])}({self.numbers(depth - 1)}))",
            lambda: f"{self.numbers(depth - 1)}[::-1]",
        )

    def comprehension(self, depth):
        clauses, known = "", list(self.names)
        for _ in range(self.random.choice([1, 1, 2])):
            item = self.name("i")
            clauses += f" for {item} in {self.numbers(depth)}"
            self.names += [item] * 2
            clauses += f" if {self.test(depth)}" * (self.random.random() < 0.5)
        text = f"[({self.number(depth)}) % 11 - 3{clauses}]"
        self.names = known
        return text

    def block(self, depth, in_loop):
        known, lines = list(self.names), []
        for _ in range(self.random.randint(1, 3)):
            lines += self.statement(depth, in_loop)
        self.names = known if depth < 2 else self.names
        return ["    " + line for line in lines]

    def statement(self, depth, in_loop):
        choice = self.random.choice
        changeable = [name for name in self.names if name[0] in "abv"]

        def new():
            line = f"{(name := self.name('v'))} = {self.number(2)}"
            self.names.append(name)
            return [line]

        def leave():
            ways = [f"return {self.number(1)}"] + ["break", "continue"] * in_loop
            return [f"if {self.test(1)}:", f"    {choice(ways)}"]

        def branch():
            first = [f"if {self.test(1)}:", *self.block(depth - 1, in_loop)]
            return first + choice([[], ["else:", *self.block(depth - 1, in_loop)]])

        def for_loop():
            head = f"for {(item := self.name('i'))} in {self.numbers(1)}:"
            self.names.append(item)
            body = self.block(depth - 1, in_loop=True)
            self.names.remove(item)
            return [head, *body]

        def while_loop():
            start = f"{(left := self.name('w'))} = {self.small(0)}"
            return [start, f"while {left} > 0:", f"    {left} -= 1", *self.block(depth - 1, True)]

        simple = [
            new,
            leave,
            lambda: [f"{choice(changeable)} = {self.number(1)} % 1000"],
            lambda: [f"{choice(changeable)} {choice(['+=', '-=', '^='])} {self.small(1)}"],
            lambda: [f"board = {self.board(0)}"],
        ]
        return self.pick(*simple, *([branch, for_loop, for_loop, while_loop] if depth else []))


class RandomProgram(RandomFunction):
    """A function that mostly uses the given `Feature`s, within simpler arithmetic."""

    constants = SMALL

    def __init__(self, random, features, statements):
        """Short programs are more often within what runs on symbols."""
        super().__init__(random)
        self.features, self.statements = features, statements
        self.ready = []
        """The features whose variables are set."""

    def source(self):
        """Python refuses a few combinations, such as `:=` in a comprehension's iterable."""
        while True:
            source = self._attempt()
            with suppress(SyntaxError), catch_warnings(action="ignore"):
                compile(source, "rules.py", "exec")
                return source

    def _attempt(self):
        lines, self.names, self.ready = [], ["a", "b"], []
        for feature in self.features:
            lines += self.filled(feature.setup, feature, 1).split("\n")
            self.ready.append(feature)
        for _ in range(self.statements):
            lines += self.statement(2, in_loop=False)
        body = [indent(line, "    ") for line in lines]
        digests = [f"{3 + 2 * at} * ({each.digest})" for at, each in enumerate(self.features)]
        body.append(f"    return {self.number(2)} + a + b + {' + '.join(digests)}")
        tops = [feature.top.strip() for feature in self.features if feature.top]
        return PREAMBLE + "\n".join([*tops, "def f(board, a, b):", *body]) + "\n"

    def filled(self, template, feature, depth):
        common = {
            "n": lambda: self.number(depth - 1),
            "s": lambda: f"({self.small(depth - 1)})",
            "t": lambda: f"({self.test(depth - 1)})",
            "g": lambda: self.glyph(depth - 1),
            "ns": lambda: self.numbers(depth - 1),
            "$": lambda: "$",
        }

        def fill(hole):
            if hole[1] in common:
                return common[hole[1]]()
            return self.filled(self.random.choice(feature.kinds[hole[1]]), feature, depth - 1)

        return re.sub(r"\$([a-z]+|\$)", fill, template)

    def number(self, depth):
        if depth > 0 and self.ready and self.random.random() < 0.6:
            feature = self.random.choice(self.ready)
            return f"({self.filled(self.random.choice(feature.numbers), feature, depth)})"
        if depth > 0 and self.random.random() < 0.7:
            sign = self.random.choice("+-*")
            return f"({self.number(depth - 1)} {sign} {self.number(depth - 1)})"
        return super().number(min(depth, 1))

    def statement(self, depth, in_loop):
        if self.random.random() < 0.4:
            return super().statement(depth, in_loop)
        feature = self.random.choice(self.ready)
        depth = self.random.choice([1, 1, 2])
        return self.filled(self.random.choice(feature.statements), feature, depth).split("\n")


def nested_exits(random):
    """Loops within loops, each of which may be left in any way with any of their variables."""

    def block(names, depth):
        def sum_of_some():
            return " + ".join(random.sample(names, random.randint(1, len(names))))

        lines = []
        for _ in range(random.randint(1, 3)):
            test = f"if ({sum_of_some()}) % {random.randint(2, 5)} == 1:"
            exits = [f"return {sum_of_some()}"] * 2 + ["continue", "break"] * (len(names) > 2)
            if depth and random.random() < 0.6:
                name = f"n{depth}"
                inner = [
                    f"for {name} in range({random.randint(2, 4)}):",
                    *block([*names, name], depth - 1),
                ]
                lines += random.choice([inner, [test, *["    " + line for line in inner]]])
            else:
                lines += [test, "    " + random.choice(exits)]
        return ["    " + line for line in lines]

    return PREAMBLE + "\n".join(["def f(board, a, b):", *block(["a", "b"], 3), "    return -99\n"])
