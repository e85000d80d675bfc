"""Write a picture of each slide, and list its faults: python3 start.py look 07 folder [--photographs]"""

import os
import sys
import tempfile
from pathlib import Path

from browser import Slides, serve
from chrome import chromium

if __name__ == "__main__":
    lesson, folder = sys.argv[1], Path(sys.argv[2])
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch, chromium() as browser:
        if "--photographs" not in sys.argv:
            os.environ["COURSE_DATA"] = scratch  # so that the pictures show the studio
        with serve(scratch, lesson) as server:
            slides = Slides(browser, server)
            for number in slides.each():
                picture = folder / f"{lesson}-{number:02}.png"
                slides.page.screenshot(path=picture)
                print(picture, slides.page.locator("#stage-title").inner_text(), *slides.faults(), sep=" | ")
