"""Every deck in Chromium, on three screens, and the presenter's controls."""

import nbformat
import pytest
import requests
from browser import Slides, controls_of, move, serve
from lessons import each_lesson
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook


@each_lesson
def test_a_deck_fills_each_screen_and_its_controls_are_live(browser, tmp_path, path):
    with serve(tmp_path, path.name) as server:
        slides, faults, moved = Slides(browser, server), [], 0
        for width, height in Slides.SCREENS:
            slides.page.set_viewport_size({"width": width, "height": height})
            for number in slides.each():
                faults += [f"slide {number} at {width}: {fault}" for fault in slides.faults()]
                if (width, height) == Slides.SCREENS[-1]:
                    for cell in slides.page.locator(".on-slide:has(img.widget-image)").all():
                        moved += move(cell, controls_of(cell)[0])
        assert faults == []
        assert number >= 15
        assert moved > 0
        assert slides.page.locator('[data-slide-type="fragment"]').count() >= 2
        assert slides.problems == []
        slides.page.close()


@pytest.fixture(scope="module")
def server(tmp_path_factory, browser):
    explorer = """from course_lib.teaching import STUDIO, Explorer, panels, slider
from tqdm.auto import tqdm
list(tqdm(range(3), leave=False))
figure, (axes,) = panels(1)
Explorer(figure, lambda x: str(axes.plot(x / 10, 0.5, "o") and x), "A dot.", STUDIO, x=slider("x", 0, 10, 5))"""
    cells = [
        (new_markdown_cell("# Title $t$\n\nThe first step is $a$."), "slide"),
        (new_markdown_cell("The second step."), "fragment"),
        (new_markdown_cell("Say $x^2$ aloud."), "notes"),
        (new_code_cell("1 / 0"), "skip"),
        (new_code_cell(explorer), "slide"),
        (new_markdown_cell("The last note."), "notes"),
    ]
    for cell, kind in cells:
        cell.metadata.slideshow = {"slide_type": kind}
    folder = tmp_path_factory.mktemp("slides")
    (folder / "lessons").mkdir()
    nbformat.write(new_notebook(cells=[cell for cell, _ in cells]), folder / "lessons/99_trial.ipynb")
    with serve(folder, "99") as server:
        yield server


@pytest.fixture
def slides(browser, server):
    slides = Slides(browser, server)
    yield slides
    slides.page.close()


def test_a_mouse_reveals_a_step_and_passes_a_failed_cell(slides):
    page, step = slides.page, slides.page.get_by_text("The second step.")
    assert not step.is_visible()
    page.locator("#stage-title mjx-container").wait_for()
    page.click("#forward")
    assert step.is_visible()
    page.click("#forward")
    assert "ZeroDivisionError" in page.locator(".on-slide").inner_text()
    page.click("#forward")
    assert page.locator("img.widget-image").is_visible()
    assert slides.faults() == []
    page.click("#back")
    page.click("#back")
    assert step.is_visible()


@pytest.mark.parametrize("screen", Slides.SCREENS, ids=str)
def test_a_slider_goes_where_the_mouse_does(slides, screen):
    page = slides.page
    page.set_viewport_size({"width": screen[0], "height": screen[1]})
    page.evaluate("location.hash = '#3'")
    slides.settle()
    track, handle = (page.locator(part).bounding_box() for part in (".noUi-base", ".noUi-handle"))
    page.mouse.move(handle["x"] + handle["width"] / 2, handle["y"] + handle["height"] / 2)
    page.mouse.down()
    page.mouse.move(track["x"] + 0.9 * track["width"], track["y"], steps=4)
    page.mouse.up()
    page.locator(".course-readout", has_text="9").wait_for()


def test_notes_show_maths_and_a_reload_keeps_them_and_one_kernel(slides, server):
    def kernel():
        return slides.page.evaluate(
            "JSON.parse(document.getElementById('jupyter-config-data').text).kernelId"
        )

    with slides.page.expect_popup() as opened:
        slides.page.keyboard.press("Shift+N")
    notes = opened.value
    assert notes.locator("mjx-container mjx-c").first.bounding_box()["width"] > 5
    old = kernel()
    slides.page.reload()
    slides.wait()
    slides.page.evaluate("location.hash = '#3'")
    notes.get_by_text("The last note.").wait_for()
    notes.get_by_text("A dot.").wait_for()
    with requests.Session() as session:
        session.trust_env, session.params = False, {"token": server[1]}
        answers = [session.get(f"{server[0]}/api/kernels/{each}").status_code for each in (old, kernel())]
    assert answers == [404, 200]
