"""A query page on which the computer looks ahead, for a game that is known only by its screens."""

from golf.compiler.choices import Choices
from golf.compiler.direct.context import Context
from golf.compiler.direct.values import Value
from golf.compiler.js import tree
from golf.compiler.js.parse import fragments
from golf.compiler.js.statements import Arrow
from golf.compiler.js.strings import joined
from golf.compiler.js.tree import Js
from golf.emitter import Candidate, Job
from golf.opponent.turns import check_playable, computer_side
from golf.rules.words import RESTART_LABEL
from golf.script.drafts import Draft, smallest
from golf.script.scenes.opponent import opened, opponent
from golf.script.scenes.pieces import ENDING, GRID, LINK, Pieces
from golf.script.screens import opening_tag
from golf.script.screens.address import Address
from golf.script.wrapper import written_head

js = fragments("""board turn draw page keys content move detail background
    rules_url rules_state rules_home""")

# An empty comment after `<` or `&` keeps it from starting a tag or a reference.
# Tabs line up cells of several letters.
_PAGE = rf"""
    draw = (piece, [kind, content, move, detail, background] = piece.map ? piece : []) =>
        !kind ? piece.replace(/[<&]/g, '$&<!>').replace(/\t/g, '    ')
        : kind == '{GRID}' ? content.map((cell, at) =>
            (at % detail ? content.some(([tag, label]) => label[1] <= '~') ? '\t' : '' : '\n')
            + draw(cell)
        ).join`` + '\n'
        : kind == '{LINK}' ? move ? $link : draw(content)
        : $background || `<${{kind}}>${{draw(content)}}</${{kind}}>`;
    keys = {{}};
    [board, turn] = $opened;
    turn == $side && ([board, turn] = $best || [board, turn]);
    page = board.pieces.map(piece => draw(piece)).join``;
    write($opening + page + $restart);
    $keys;
    close()
"""
_LINK = "draw(content).link(keys[detail] = rules_url(...move))"
_BACKGROUND = "background && `<style>body{background:${background}}</style>`"
_RESTART = f"""board.buttons.some(button => button[2])
    > board.pieces.some(piece => piece.map && piece[0] == '{ENDING}')
    ? '' : '\\n' + $label.link(rules_home)"""
# Returning false keeps the key from scrolling. Opening the document would erase the handler.
_KEYS = "self.onkeydown = event => !keys[event.key] || !(location = keys[event.key])"


def replying_pages(job: Job) -> list[Candidate]:
    """Raises `Unsupported` for rules that do not compile."""
    game, options = job.game, job.options
    check_playable(game)
    pieces, computer = Pieces(game, is_guarded=True), opponent(game, with_wins=False)

    def attempt(choices: Choices) -> Draft:
        definitions, address = pieces.rules.translate(lambda ctx: _rules(ctx, pieces, choices))
        assert address
        page = js(
            _PAGE,
            link=js(_LINK),
            background=js(_BACKGROUND if pieces.has_backgrounds else "0"),
            opened=opened(js("rules_state")),
            side=tree.number(computer_side(game, options.side)),
            best=computer.best,
            opening=tree.string(written_head(options) + opening_tag(game)),
            restart=js(_RESTART if options.restart else "''", label=tree.string(RESTART_LABEL)),
            keys=js(_KEYS) if pieces.has_keys else tree.EMPTY,
        )
        choices.spend(2 * definitions.size)
        return Draft(tree.block(definitions, computer.definitions, page), address.url_of)

    return smallest(job, attempt)


def _rules(ctx: Context, pieces: Pieces, choices: Choices) -> tuple[Js, Address | None]:
    """The screen, the state in the URL, and the function that gives a state's URL."""
    start, screen = pieces.rules.start(ctx), pieces.definition(ctx)
    if not ctx.spelling:
        return screen, None
    address, state = Address(ctx, pieces.rules, choices), ctx.name("state")
    before, words = ctx.apart(lambda: address.link(Value(pieces.rules.state_type, state)))
    url = Arrow((state,), ctx.polished(tree.comma(before, joined(words)), [state]))
    read = address.read(start, js("rules_home"))
    return js(
        "$screen; rules_url = $url; rules_state = $read", screen=screen, url=url, read=read
    ), address
