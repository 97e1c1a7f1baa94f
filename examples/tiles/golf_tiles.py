"""A board of square tiles, compiled from the rules."""

from functools import partial

from golf.emitter import Candidate, Job, escape
from golf.script import Js, Rules, Script, flag, fragments, search, text

OPTIONS = {"url", "cpu", "readable"}  # `rules.load` and `search` see to these.
AUTO = False

js = fragments("number page")  # These names are ours, so they get letters. Others are globals.
ONE_WRITE = flag("write the tiles all at once")
STYLE = "<style>td{width:2em;height:2em;background:#eee;text-align:center}</style>"


def emit(job: Job) -> list[Candidate]:
    return search(job, partial(script, job), partial(markup, job))


def script(job: Job, rules: Rules) -> Js:
    board = job.game.need_board("the tiles emitter")
    cell = rules.cell(js("number"))
    label = cell.text({glyph: escape(label) for glyph, label in board.labels.items()})
    tile = text(
        js(f"number % {board.width} ? '<td>' : '<tr><td>'"),
        cell.if_move(text("<a href=", cell.url, ">", label, "</a>"), label),
    )
    loop = f"for (number = 0; number < {board.size}; number++)"
    if rules.choices.pick(ONE_WRITE):
        code = f"$load; page = '<table>'; {loop} page += $tile; write(page, $below)"
    else:
        code = f"$load; write('<table>'); {loop} write($tile); write($below)"
    return js(code, load=rules.load, tile=tile, below=text("</table>", rules.caption))


def markup(job: Job, script: Script) -> str:
    body = f"<body style=font-size:{job.game.font_size or '2em'}>"
    return "<meta charset=utf-8>" * script.readable + STYLE + body + script.element
