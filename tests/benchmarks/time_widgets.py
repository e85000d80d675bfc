"""The benchmark's browser section: from a key press on a control to the new picture on screen."""

import re
import tempfile

import numpy as np
from browser import NOTEBOOK, Lab, controls_of, serve
from chrome import chromium
from lessons import chosen_lessons, number_of

# Both timers run in the page. A picture counts as shown at the first frame after it has loaded.
# Two settings may give one picture, so a move that brings none within a second is counted apart.
MOVES = """async ([cell, count]) => {
    const times = [];
    for (let i = 0; i < count; i++) {
        const shown = new Promise(done =>
            cell.addEventListener("load", () => requestAnimationFrame(done), {capture: true, once: true}));
        const slider = cell.querySelector(".noUi-handle"), list = cell.querySelector("select"), start = performance.now();
        const key = i % 4 < 2 ? "ArrowLeft" : "ArrowRight";
        if (slider) slider.dispatchEvent(new KeyboardEvent("keydown", {key, bubbles: true}));
        else { list.selectedIndex = (list.selectedIndex + 1) % list.length;
               list.dispatchEvent(new Event("change", {bubbles: true})); }
        if (await Promise.race([shown, new Promise(done => setTimeout(done, 1000))])) times.push(performance.now() - start);
        await new Promise(done => setTimeout(done, 60));
    }
    return times;
}"""
WATCH = """cell => {
    addEventListener("mousemove", () => (window.lastMove = performance.now()), true);
    cell.addEventListener("load", () => requestAnimationFrame(() => (window.lastPicture = performance.now())), true);
}"""
# The peer is given the finished figure and all the precomputed results, so it pays only for drawing and sending.
THROUGH_INTERACT = """%matplotlib inline
import ipywidgets
from course_lib.teaching.figures import styled
explorer = Out[{count}]
explorer.paused = True
def show(value):
    with styled():
        explorer.draw(**explorer.values)
        display(explorer.figure)
    for artist in explorer._added():
        artist.remove()
controls = list(explorer.controls.values())
ipywidgets.interact(show, value=next(c for c in controls if hasattr(c, "orientation") or c is controls[-1]));"""
MEMORY = """import gc, psutil
explorer = Out[{count}]
control, sizes = next(iter(explorer.controls.values())), []
for move in range(1100):
    control.value = 5 + move % 20
    if move in (99, 1099):
        gc.collect()
        sizes.append(psutil.Process().memory_info().rss / 1e6)
print(f"{{sizes[0]:.0f}} MB before 1,000 moves, {{sizes[1]:.0f}} MB after")"""


def run_extra(lab, source):
    """Add a cell at the end and run it."""
    index = lab.page.evaluate(
        f"""source => {{
            const notebook = {NOTEBOOK}.content;
            notebook.model.sharedModel.addCell({{cell_type: "code", source, metadata: {{trusted: true}}}});
            return notebook.activeCellIndex = notebook.widgets.length - 1;
        }}""",
        source,
    )
    lab.command("notebook:run-cell")
    return index


def drag(lab, cell):
    """Milliseconds from the end of a fast drag to the last picture."""
    handle = cell.locator(".noUi-handle").first
    handle.scroll_into_view_if_needed()
    cell.evaluate(WATCH)
    box, track = handle.bounding_box(), cell.locator(".noUi-base").first.bounding_box()
    lab.page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    lab.page.mouse.down()
    for fraction in (0.95, 0.05, 0.6):
        lab.page.mouse.move(track["x"] + fraction * track["width"], box["y"] + box["height"] / 2, steps=12)
    lab.page.mouse.up()
    lab.page.wait_for_timeout(600)
    return max(lab.page.evaluate("window.lastPicture - window.lastMove"), 0)


def widgets():
    print(
        "explorer: median and 95th percentile; interact's median, and the ratio of medians; after a fast drag"
    )
    with tempfile.TemporaryDirectory() as folder, serve(folder) as server, chromium() as browser:
        for path in chosen_lessons():
            lab = Lab(browser, server, path.name)
            lab.run_all()
            for index in lab.explorer_cells():
                cell, saved = lab.cell(index), lab.cells()[index]
                first = controls_of(cell)[0]
                if sliding := first.evaluate("e => e.matches('.noUi-handle')"):
                    for _ in range(2):  # so that there is room to move left
                        first.press("ArrowRight")
                lab.page.wait_for_timeout(400)
                ours = lab.page.evaluate(MOVES, [cell.element_handle(), 42])[2:]
                settled = f"{drag(lab, cell):.0f} ms" if sliding else "no slider"
                if path.name.startswith("07") and index == lab.explorer_cells()[0]:
                    extra = run_extra(lab, MEMORY.format(count=saved["execution_count"]))
                    print("Kernel memory:", "".join(lab.cells()[extra]["outputs"][-1]["text"]).strip())
                peer = lab.cell(run_extra(lab, THROUGH_INTERACT.format(count=saved["execution_count"])))
                peer.locator("img").wait_for()
                lab.page.wait_for_timeout(400)
                theirs = np.median(lab.page.evaluate(MOVES, [peer.element_handle(), 8]))
                name = re.findall(r"(\w+_explorer)\(", "".join(saved["source"]))[-1]
                print(
                    f"{number_of(path)} {name}: {np.median(ours):.0f} and {np.percentile(ours, 95):.0f} ms; "
                    f"{theirs:.0f} ms, {theirs / np.median(ours):.1f}×; {settled}; {len(ours)} of 40 moves",
                    flush=True,
                )
            lab.close()
