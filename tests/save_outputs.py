"""Run lessons on the studio and save their outputs: python tests/save_outputs.py [07 ...]"""

import os
import sys
import tempfile
import time
from pathlib import Path

import nbformat
from nbclient import NotebookClient

NOTEBOOKS = Path(__file__).parents[1] / "notebooks"


def run(path, folder):
    notebook = nbformat.read(path, as_version=4)
    NotebookClient(notebook, record_timing=False, store_widget_state=False).execute(cwd=str(folder))
    notebook.metadata.language_info = {"name": "python", "pygments_lexer": "ipython3"}
    for cell in notebook.cells:
        if cell.cell_type == "code":
            # A widget has no state without its kernel, and would hide its own still picture.
            for output in cell.outputs:
                output.get("data", {}).pop("application/vnd.jupyter.widget-view+json", None)
            cell.outputs = [
                o for o in cell.outputs if "%|" not in o.get("data", {}).get("text/plain", "")
            ]  # progress bars
    return notebook


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as empty:
        os.environ["COURSE_DATA"] = empty
        for path in sorted(NOTEBOOKS.glob("*.ipynb")):
            if path.name.startswith(tuple(sys.argv[1:]) or ""):
                start = time.perf_counter()
                nbformat.write(run(path, empty), path)
                print(f"{path.name}: {time.perf_counter() - start:.1f} s, {path.stat().st_size // 1000} kB")
