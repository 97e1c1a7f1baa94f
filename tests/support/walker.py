"""A screen game with every kind of piece, and a query page and an app that play it."""

RULES = """
from golf import Bold, Grid, Heading, Link, Lost, Solved
START = 1
def screen(at):
    cells = [16 if n == at else 1 for n in range(4)]
    if at in (0, 3):
        return [Grid(cells, width=2), Solved() if at else Lost()]
    grid = Grid(cells, lambda cell: cell if abs(cell - at) == 1 else None, width=2)
    links = [Link("<", at - 1, key="ArrowLeft"), " ", Link(">", at + 1, key="ArrowRight")]
    return [Heading("Walk"), grid, "At ", Bold(str(at)), "\\n", *links]
"""
QUERY = """<style onload="a=+(location.search[1]??1);on=a%3;write(on?'<h1>Walk</h1>':'','<pre>');
for(n=0;n<4;n++)c=n==a?'16':'1',write(n%2?' ':'',on&&(n-a)**2==1?c.link('?'+n):c,n%2?'\\n':'');
write(on?`At <b>${a}</b>\\n${'&amp;lt;'.link('?'+(a-1))} ${'>'.link('?'+(a+1))}`
:a?'Solved':'Game over');
close();body.onkeydown=e=>(d={37:-1,39:1}[e.which])&&on?(location='?'+(a+d),false):0">"""
APP = """<style>#g{display:grid;grid:auto-flow/repeat(2,3em)}</style>
<button onclick=show(t.length-1&&t.pop())>Undo</button><button onclick=show(t=[1])>Restart</button>
<p id=s></p><div id=o></div><script>
go=n=>show(t.push(n));step=d=>d&&on?(go(a+d),false):0;
show=_=>{a=t.at(-1);on=a%3;s.innerText=on?'':a?'Solved':'Game over';
o.innerHTML=(on?'<h1>Walk</h1>':'')+'<p id=g>'+[0,1,2,3].map(n=>
`<button onclick="on&&(${n}-a)**2==1&&go(${n})">${n==a?16:1}</button>`).join('')+'</p>'+
(on?`At <b>${a}</b><br><button onclick=step(-1)>&lt;</button>
<button onclick=step(1)>></button>`:'')};
onkeydown=e=>step({ArrowLeft:-1,ArrowRight:1}[e.key]);
ontouchstart=e=>x=e.touches[0].clientX;ontouchend=e=>step(Math.sign(e.changedTouches[0].clientX-x));
show(t=[1])</script>"""
