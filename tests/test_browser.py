"""The lessons in Chromium: in a real JupyterLab, and as slides."""

import pytest
from browser import Lab, Slides, controls_of, move, serve
from test_lessons import each_lesson


@pytest.fixture(scope="module")
def server(tmp_path_factory, browser):
    with serve(tmp_path_factory.mktemp("lab")) as server:
        yield server


def test_the_course_opens_on_the_welcome_lesson(browser, server):
    lab = Lab(browser, server)
    assert "Start here" in lab.page.locator(".jp-Notebook h1").first.inner_text()
    lab.close()


@each_lesson
def test_every_control_changes_the_picture(browser, server, path):
    lab = Lab(browser, server, path.name)
    try:
        lab.run_all()
        assert lab.kernel_errors() == []
        assert lab.explorer_cells()
        for index in lab.explorer_cells():
            cell = lab.cell(index)
            controls = controls_of(cell)
            labels = cell.locator(".widget-label:visible, .widget-label-basic:visible").all_inner_texts()
            assert len([label for label in labels if label.strip()]) == len(controls) > 0
            for control in controls:
                move(cell, control)
        assert lab.problems == []
    finally:
        lab.close()


@pytest.mark.parametrize("lesson", ["06", "09", "12"])
def test_slides_fit_and_their_controls_are_live(browser, tmp_path, lesson):
    with serve(tmp_path, lesson) as server:
        slides, moved = Slides(browser, server), 0
        with slides.page.expect_popup() as opened:
            slides.page.keyboard.press("n")
        for number in slides.each():
            assert slides.overflow() <= 0, f"slide {number} is cut off"
            if number == 2:
                assert "You need" in opened.value.locator("body").inner_text()
            for cell in slides.page.locator(".on-screen:has(img.widget-image)").all():
                for control in controls_of(cell):
                    move(cell, control)
                    moved += 1
        assert moved > 0
        assert slides.problems == []
        slides.page.close()
