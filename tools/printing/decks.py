"""A lesson's slides, one to a page, laid out by the presenter's own script."""

from importlib.resources import files
from pathlib import Path

import nbformat
from jupyter_core.paths import jupyter_path
from playwright.sync_api import Browser
from printing.cells import code, prose, results, typeset

_PRESENTER = files("course_lib.teaching") / "jupyter/voila/templates/slides"
_PAGES = """
@page { size: 1280px 720px; margin: 0; }
body.jp-Notebook { overflow: visible; height: auto; }
section { width: 1280px; height: 720px; break-after: page; contain: strict; }
.jp-MarkdownOutput { display: block; }
#slide-bar button { display: none; }"""
_BAR = '<nav id="slide-bar"><span id="slide-data"></span><span id="slide-number"></span>{}</nav>'.format(
    "".join(f'<button id="{name}"></button>' for name in ("back", "forward", "open-notes"))
)
_LAY_OUT = """async () => {
  const pages = [], stage = document.getElementById("stage");
  const count = parseInt(document.getElementById("slide-number").textContent.split("/")[1]);
  for (let number = 1; number <= count; number++) {
    location.hash = number;
    for (const _ of [1, 2, 3]) await new Promise(requestAnimationFrame), await document.fonts.ready;
    const copy = stage.cloneNode(true);
    copy.querySelectorAll(".lesson-cell:not(.on-slide)").forEach((cell) => cell.remove());
    copy.querySelectorAll(".to-come").forEach((cell) => cell.classList.remove("to-come"));
    pages.push(document.createElement("section"));
    pages.at(-1).append(copy);
  }
  document.body.replaceChildren(...pages);
}"""


def write_deck(browser: Browser, lesson: Path, path: Path) -> None:
    lab = next(filter(Path.is_dir, map(Path, jupyter_path("nbconvert", "templates", "lab", "static"))))
    sheets = [lab / "index.css", lab / "theme-light.css", _PRESENTER / "slides.css"]
    style = "".join(sheet.read_text("utf-8") for sheet in sheets) + _PAGES
    cells = "".join(map(_cell, nbformat.read(lesson, as_version=4).cells))
    body = f'<body class="jp-Notebook"><div id="rendered_cells">{cells}</div>{_BAR}</body>'
    with typeset(browser, lesson.stem, style, body) as page:
        page.add_script_tag(content=(_PRESENTER / "slides.js").read_text("utf-8"))
        page.emulate_media(media="screen")
        page.evaluate(_LAY_OUT)
        page.pdf(path=path, prefer_css_page_size=True, print_background=True)


def _cell(cell: nbformat.NotebookNode) -> str:
    kind = cell.metadata.get("slideshow", {}).get("slide_type", "-")
    if kind in ("skip", "notes"):
        return ""
    if cell.cell_type == "markdown":
        html = f'<div class="jp-RenderedHTMLCommon jp-MarkdownOutput">{prose(cell.source)}</div>'
    else:
        html = f'<div class="jp-Cell-inputWrapper">{code(cell.source)}</div>'
        html += f'<div class="jp-OutputArea"><div class="jp-RenderedHTMLCommon">{results(cell)}</div></div>'
    return f'<div class="lesson-cell" data-slide-type="{kind}">{html}</div>'
