"""Seeded games on tiny boards that look around a cell, in the many ways that people write that.

Some bounds checks are wrong on purpose, so that a step wraps round the edge. A page must follow.
"""

from random import Random

STEPS = [
    [(0, 1), (1, 0), (0, -1), (-1, 0)],
    [(-1, -1), (-1, 1), (1, -1), (1, 1)],
    [(0, 1), (1, 0), (1, 1), (1, -1)],
    [(0, 2), (0, -1), (1, 2), (-1, 0)],
    [(y, x) for y in (-1, 0, 1) for x in (-1, 0, 1) if y or x],
]
INSIDE = [
    "0 <= y < H and 0 <= x < W",
    "0 <= y < H and 0 <= x < W",
    "y in range(H) and x in range(W)",
    "not (y < 0 or x < 0 or y >= H or x >= W)",
    "0 <= y * W + x < W * H",
    "0 <= y < H and 0 <= x < W - 1",
]
TESTS = ["== board.player", "== board.opponent", "!= '.'", "== '.'", "in 'X#'", "!= board[cell]"]
AROUND = [
    "board.neighbours(at)",
    "board.neighbours(at, diagonal=True)",
    "[(at // W + dy) * W + at % W + dx for dy, dx in STEPS if inside(at // W + dy, at % W + dx)]",
    "TABLE[at]",
]
# Two loops over the rows and the columns near a cell.
NEAR = [
    ("(row - 1, row, row + 1)", "(col - 1, col, col + 1)"),
    ("range(row - 1, row + 2)", "range(col - 1, col + 2)"),
    ("range(max(0, row - 1), min(H, row + 2))", "range(max(col - 1, 0), min(col + 2, W))"),
    ("(row - 1, row + 1)", "(col - 1, col + 1)"),
    ("range(row, H)", "range(col, W)"),
]

MOVES = {
    "around": """
    at = cell
    if board[cell] != "." or not any(board[n] {test} for n in {around}):
        return None
    for n in {around}:
        if board[n] {other_test}:
            board = board.put(n, {glyph})
    return board.put(cell, board.player)
""",
    "jump": """
    for dy, dx in STEPS:
        y, x = cell // W + dy, cell % W + dx
        if inside(y, x) and board[y * W + x] {test} and inside(y + dy, x + dx):
            if board[(y + dy) * W + x + dx] {other_test}:
                return board.swap(cell, (y + dy) * W + x + dx).put(y * W + x, {glyph})
""",
    "rays": """
    found = []
    for dy, dx in STEPS:
        y, x, run = cell // W + dy, cell % W + dx, []
        while inside(y, x) and board[y * W + x] {test}:
            run.append(y * W + x)
            y, x = y + dy, x + dx
        if inside(y, x) and board[y * W + x] {other_test}:
            found += run
    for at in found:
        board = board.put(at, {glyph})
    return board.put(cell, board.player) if board[cell] != "#" else None
""",
    "slide": """
    dy, dx = STEPS[board.player == "X"]
    y, x, far = *divmod(cell, W), 0
    for _ in range(3):
        if not inside(y + dy, x + dx) or board[(y + dy) * W + x + dx] {test}:
            break
        y += dy
        x += dx
        far += 1
    return board.swap(cell, y * W + x) if far and board[cell] != "#" else None
""",
    "push": """
    new = board.put(cell, board.player)
    for dy, dx in STEPS:
        y, x = cell // W + dy, cell % W + dx
        if inside(y, x) and board[y * W + x] {test}:
            if not inside(y + dy, x + dx):
                new = new.put(y * W + x, ".")
            elif board[(y + dy) * W + x + dx] {other_test}:
                new = new.swap(y * W + x, (y + dy) * W + x + dx)
    return new if board[cell] == "." else None
""",
    "fall": """
    at = cell
    while at >= W and board[at - W] {other_test}:
        board = board.swap(at, at - W)
        at -= W
    return board.put(at, {glyph}) if board[at] != "#" else None
""",
    "piece": """
    if board.player not in board:
        return None
    at = board.index(board.player)
    if cell not in {around} or board[cell] in "#" + board.player:
        return None
    return board.put(at, {glyph}).put(cell, board.player)
""",
    "walk": """
    at = board.index("#")
    if cell not in {around} or board[cell] {test}:
        return None
    return board.put(at, {glyph}).put(cell, "#")
""",
    "paint": """
    old, todo = board[cell], [cell]
    if old in (board.player, "#"):
        return None
    while todo:
        at = todo.pop({end})
        if board[at] == old:
            board = board.put(at, board.player)
            todo.extend({around})
    return board
""",
    "group": """
    seen, todo = {{cell}}, [cell]
    while todo:
        at = todo.pop({end})
        for n in {around}:
            if n not in seen and board[n] {like}:
                seen.add(n)
                todo.append(n)
    if len(seen) < 2:
        return None
    for n in seen:
        board = board.put(n, {glyph})
    return board
""",
    "fill": """
    old = board[cell]
    return None if old in (board.player, "#") else fill(board, cell, old, board.player)
def fill(board, at, old, new):
    if board[at] != old:
        return board
    board = board.put(at, new)
    for n in {around}:
        board = fill(board, n, old, new)
    return board
""",
    "visit": """
    seen, todo = [], [cell]
    while todo:
        at = todo.pop({end})
        if at in seen or not board[at] {test}:
            continue
        seen.append(at)
        todo += {around}
    return board.put({chosen}, {glyph}) if seen else None
""",
    "listed": """
    return board.put(cell, {glyph}) if divmod(cell, W) in moves(board) else None
def moves(board):
    found = set()
    for row in range(H):
        for col in range(W):
            if board[row * W + col] {test}:
                found |= {{(y, x) for y in {rows} for x in {columns}
                          if inside(y, x) and (y, x) != (row, col)
                          and board[y * W + x] {other_test}}}
    return found
""",
    "from and to": """
    if "#" in board and (board.index("#"), cell) in moves(board):
        return board.swap(board.index("#"), cell)
    for start, end in moves(board):
        if start == cell:
            return board.put(end, {glyph})
def moves(board):
    found = []
    for at, glyph in enumerate(board):
        for n in {around}:
            if glyph != "." and board[n] {other_test}:
                found.append((at, n))
    return found
""",
    "in sight": """
    if "#" not in board or not any(board[n] {other_test} for n in moves(board, cell)):
        return board.put(cell, board.player) if cell in moves(board, 0) else None
    return board.put(cell, {glyph})
def moves(board, at=0):
    seen = set()
    for dy, dx in STEPS:
        y, x = at // W + dy, at % W + dx
        while inside(y, x) and board[y * W + x] {test}:
            seen.add(y * W + x)
            y, x = y + dy, x + dx
    return seen
""",
    "closed": """
    if not (turned := moves(board, cell)):
        return None
    for at in turned + [cell]:
        board = board.put(at, {glyph})
    return board if can_move(board) else board.keep_turn()
def can_move(board):
    return any(moves(board, at) for at in range(W * H))
def moves(board, at):
    found = []
    for dy, dx in STEPS:
        y, x, run = at // W, at % W, [at]
        while inside(y + dy, x + dx):
            y, x = y + dy, x + dx
            if board[y * W + x] {test}:
                found.extend(run)
                break
            if board[y * W + x] == "#":
                break
            run.append(y * W + x)
    return found
""",
}
ENDINGS = [
    """
    if all(click(board, cell) is None for cell in range(W * H)):
        return Win(board.opponent)
""",
    """
    if not any(click(board, cell) for cell in range(1, W * H)):
        return Draw()
""",
    """
    for y in range(H):
        for x in range(W):
            for dy, dx in STEPS:
                if inside(y + dy, x + dx) and board[y * W + x] in "XO":
                    if board[y * W + x] == board[(y + dy) * W + x + dx]:
                        return Win(board[y * W + x])
""",
    """
    if sum(glyph == "." for glyph in board) == 0:
        lead = board.count("X") - board.count("O")
        return Win("X") if lead > 0 else Win("O") if lead else Draw()
""",
    """
    if len(set(board)) < 3:
        return Solved()
""",
]
NO_MOVES = [
    """
    if not moves(board):
        return Win(board.opponent)
""",
    """
    if "#" in board and len(moves(board)) < 2:
        return Draw()
""",
]


def grid_game(random, move):
    width, height = random.choice([(3, 2), (2, 3), (3, 2), (4, 2), (5, 1)])
    cells = [*"XO#", *random.choices("...XO", k=width * height - 3)]
    random.shuffle(cells)
    rows = "/".join("".join(cells[at : at + width]) for at in range(0, len(cells), width))
    body = MOVES[move].format(
        test=random.choice(TESTS),
        other_test=random.choice(TESTS[:5]),
        like=random.choice(["== board[cell]", "== board[at]", "!= '#'", "!= board[at]"]),
        around=random.choice(AROUND),
        glyph=random.choice(["board.player", "'.'"]),
        end=random.choice(["", "0"]),
        chosen=random.choice(["cell", "len(seen) - 1", "seen[-1]"]),
        **dict(zip(("rows", "columns"), Random(rows).choice(NEAR), strict=True)),
    )
    endings = [*ENDINGS, *NO_MOVES] if "def moves(board)" in body else ENDINGS
    return f"""from golf import Board, Draw, Solved, Win
W, H, GLYPHS, PLAYERS, SHOW_TURN = {width}, {height}, ".XO#", "XO", {random.random() < 0.5}
START, STEPS = Board.parse({rows!r}), {random.choice(STEPS)}
TABLE, cell = [START.neighbours(cell)[::-1] for cell in range(W * H)], 1
def inside(y, x):
    return {random.choice(INSIDE)}
def click(board, cell):{body}
def result(board):{random.choice(endings)}"""
