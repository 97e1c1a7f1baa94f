"""Small projects for `golf shrink`."""

import io
import zipfile

HARBOUR = {
    "index.html": """<!DOCTYPE html>
<html>
  <head>
    <meta charset="utf-8">
    <title>Harbour</title>
    <link rel="stylesheet" href="css/main.css">
    <script src="js/main.js" defer></script>
  </head>
  <body>
    <canvas id="sea" width="200" height="100"></canvas>
    <p id="log">Calm</p>
    <button onclick="launchBoat()">Launch ⛵</button>
    <script src="js/boats.js"></script>
  </body>
</html>
""",
    "css/main.css": '@import "base.css";\nbutton { background: url(../img/dot.svg); }\n',
    "css/base.css": "/* The quay. */\nbody { margin: 0px; color: #000080; }\n",
    "img/dot.svg": '<svg xmlns="http://www.w3.org/2000/svg"><circle r="9" fill="red"/></svg>',
    "js/boats.js": """// Boats drift to the right.
const boatsAtSea = [];
function launchBoat() {
  boatsAtSea.push({ across: 0, down: Math.random() * 100 });
  document.getElementById("log").textContent = `${boatsAtSea.length} at sea`;
}
function drawEveryBoat(painter) {
  for (const boat of boatsAtSea) painter.fillRect(boat.across++, boat.down, 9, 4);
}
""",
    "js/main.js": """const seaPainter = document.getElementById("sea").getContext("2d");
function drawNextFrame() {
  seaPainter.clearRect(0, 0, 200, 100);
  drawEveryBoat(seaPainter);
  requestAnimationFrame(drawNextFrame);
}
drawNextFrame();
""",
}


def written(folder, files):
    """Files whose content is None are left out."""
    for name, content in files.items():
        if content is not None:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def snapshot(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}
