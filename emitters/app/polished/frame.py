"""What a polished app's script does round the game: moves, Undo, the computer and the score.

A move that changes nothing, or only a mode, is shown but not counted. The computer's reply belongs
to the person's move, so Undo takes both back. It takes New game back too.
"""

from functools import reduce

from emitters.app import play
from emitters.app.page import has_opponent, offers_undo
from emitters.app.polished import saving
from emitters.app.polished.names import js
from emitters.app.polished.surfaces import Surface
from emitters.app.polished.tiles import Tiles
from golf import Turn, Win
from golf.emitter import Design, Job
from golf.script import Js, text

YOU_WIN, YOU_LOSE = "You win!", "You lose"
# The fourth level is for two people.
_HAS_COMPUTER = js("level < 3")

# The control in the same place takes the keyboard's focus back.
_FRAME = """
    $definitions;
    draw = unused => (
        focused = controls.indexOf(holder = document.activeElement), $draw, $options, $tiles
    );
    settle = unused => (
        $turning, $think, $status, $tallies,
        controls = [...grid.querySelectorAll('button')],
        again.hidden = !$is_over || !!controls[tiles.length],
        again.hidden || controls.push(again.firstChild),
        $after_drawing,
        (focused < 0 ? holder : controls[focused] || controls.at(-1) || holder).focus(),
        $save
    );
    makeMove = (next, isReply) => (isReply || !$thinks) && (
        before = asText(shown), wasSaid = said,
        clicked = !isReply && self.event && controls.indexOf(self.event.target),
        shown = next,
        draw(),
        asText(shown) == before || $is_mode || (
            isReply || ($remember, made++), settled = shown, $count
        ),
        settle()
    );
    newGame = unused => (
        made && $remember, $menus, settled = shown = $start, made = 0, looks = [], draw(), settle()
    );
    $undo;
    controls = tiles = looks = [];
    $resuming || (trail = [], score = [0, 0, 0, 0, 0, 0], made = side = level = 0, newGame())
"""
_UNDO = """
    undo = unused => trail[0] && ($restore, shown = settled, looks = [], draw(), settle());
    addEventListener('keydown', event =>
        event.key == 'z' && (event.ctrlKey || event.metaKey)
            && event.target.localName != 'input' && undo()
    )
"""
# Like picking a piece up, it can be taken back by a move of the rules' own.
_IS_MODE = """tiles[0] && said == wasSaid && $looks_alike
    && $following.some(to => asText(to) == before)"""
_THINK = """
    clearTimeout(timer),
    sideMenu.selectedIndex = side, levelMenu.selectedIndex = level,
    $thinks && (timer = setTimeout(unused => makeMove(($whole_turns, $reply), 1), 400))
"""
_PERSONAL = f"""!$has_computer ? said : options[0] ? $thinks ? 'Thinking' : 'Your turn'
    : $winner < 0 ? ending ? said : 'No moves' : $winner == side ? '{YOU_WIN}' : '{YOU_LOSE}'"""
_STATUS = """
    statusLine.innerText = $words,
    $is_over ? statusLine.className = $mood : statusLine.removeAttribute('class')
"""
_DOT = """(colour => colour ? statusLine.style = '--p:' + colour
    : statusLine.removeAttribute('style'))($colours[$turns.indexOf(said)])"""


def has_score(job: Job) -> bool:
    return len(job.game.players) == 2


def has_counter(job: Job) -> bool:
    return job.game.look.counter and not has_opponent(job) and "After" not in job.game.extras


def player_colours(job: Job, design: Design) -> list[str]:
    """Empty unless each has a tile of its own colour."""
    tiles = [design.app_colours.get(player, (None,))[0] for player in job.game.players]
    return [tile for tile in tiles if tile] if len(tiles) > 1 and all(tiles) else []


def framed(job: Job, design: Design, surface: Surface) -> Js:
    return _Frame(job, design, surface).script()


class _Frame:
    def __init__(self, job: Job, design: Design, surface: Surface) -> None:
        self._job, self._design, self._surface = job, design, surface
        self._opponent, self._players = surface.opponent, job.game.players
        self._thinks, self._is_over = js("0"), js("ending")
        if self._opponent:
            self._thinks = js("$has && turn + side == 1 && options[0]", has=_HAS_COMPUTER)
            self._is_over = js("ending || !options[0]")
        wins = _texts([Win(player).text for player in self._players])
        self._winner = js("$wins.indexOf(said)", wins=wins)

    def script(self) -> Js:
        surface, opponent, nothing = self._surface, self._opponent, js(";")
        tiles = Tiles(self._job, self._design, surface) if surface.has_grids else None
        can_undo = offers_undo(self._job)
        definitions = [
            surface.coding.definitions,
            surface.setup,
            tiles.definitions() if tiles else nothing,
        ]
        if opponent:
            definitions += [opponent.definitions, js("timer = 0; onchange = unused => newGame()")]
        return js(
            _FRAME,
            definitions=reduce(lambda a, b: js("$a; $b", a=a, b=b), definitions),
            draw=surface.draw,
            options=js("options = $clicks(board, turn)", clicks=opponent.clicks)
            if opponent
            else nothing,
            tiles=tiles.painting(self._thinks) if tiles else nothing,
            turning=self._turning(),
            think=self._think(),
            status=self._status(),
            tallies=self._tallies(),
            is_over=self._is_over,
            after_drawing=surface.after_drawing,
            save=saving.saving(surface.coding),
            thinks=self._thinks,
            is_mode=self._is_mode(),
            remember=js(
                "trail.push($now)" if can_undo else "0", now=saving.snapshot(surface.coding)
            ),
            count=self._count(),
            menus=js(
                "side = sideMenu.selectedIndex, level = levelMenu.selectedIndex"
                if opponent
                else ";"
            ),
            start=surface.start,
            undo=js(_UNDO if can_undo else ";", restore=saving.RESTORE),
            resuming=saving.resuming(js("draw(), settle()")),
        )

    def _is_mode(self) -> Js:
        """Where players take turns, nothing else within a turn can be taken back."""
        if self._surface.following is None:
            return js("0")
        looks_alike = js("1" if len(self._players) > 1 else "earlier + '' == looks")
        return js(_IS_MODE, looks_alike=looks_alike, following=self._surface.following)

    def _turning(self) -> Js:
        if not self._opponent or (top := self._design.side_at_top) is None:
            return js(";")
        return js(f"grid.className = $has && side == {top} ? 't' : ''", has=_HAS_COMPUTER)

    def _think(self) -> Js:
        if not (opponent := self._opponent):
            return js(";")
        return js(
            _THINK,
            thinks=self._thinks,
            whole_turns=js(";")
            if opponent.clicks is play.js("moves")
            else play.js("options = moves(board, turn)"),
            reply=self._surface.state_of(play.reply(self._job, opponent)),
        )

    def _status(self) -> Js:
        words, mood = js("said"), js("ending == 'Lost' ? 'l' : /W|S/.test(ending) ? 'w' : 'd'")
        if self._opponent:
            words = js(
                _PERSONAL, has_computer=_HAS_COMPUTER, thinks=self._thinks, winner=self._winner
            )
            mood = js(
                "$has && $winner == 1 - side ? 'l' : $mood",
                has=_HAS_COMPUTER,
                winner=self._winner,
                mood=mood,
            )
        status = js(_STATUS, words=words, is_over=self._is_over, mood=mood)
        if not (colours := player_colours(self._job, self._design)):
            return status
        turns = _texts([Turn(player).text for player in self._players])
        return js(
            "$status, $dot", status=status, dot=js(_DOT, colours=_texts(colours), turns=turns)
        )

    def _count(self) -> Js:
        """The score is the first player's wins, ties and losses; then the person's."""
        if not has_score(self._job):
            return js(";")
        column = js("$winner < 0 ? 1 : 2 * $winner", winner=self._winner)
        if self._opponent:
            code = "$has ? $winner < 0 ? 4 : $winner == side ? 3 : 5 : $column"
            column = js(code, has=_HAS_COMPUTER, winner=self._winner, column=column)
        return js("$is_over && score[$column]++", is_over=self._is_over, column=column)

    def _tallies(self) -> Js:
        counted = js("counter.innerText = 'Moves: ' + made" if has_counter(self._job) else ";")
        if not has_score(self._job):
            return counted
        head, numbers = text(" · Tied · ".join(self._players)), js("score.slice(0, 3)")
        if self._opponent:
            head = js("$has ? 'Won · Tied · Lost' : $head", has=_HAS_COMPUTER, head=head)
            numbers = js("$has ? score.slice(3) : $numbers", has=_HAS_COMPUTER, numbers=numbers)
        code = "$counted, scoreHead.innerText = $head, scoreLine.innerText = $numbers.join(' · ')"
        return js(code, counted=counted, head=head, numbers=numbers)


def _texts(texts: list[str]) -> Js:
    return js("[]").with_kids([text(each) for each in texts])
