"""A real JupyterLab, started by the course's own command, in a real Chromium."""

import os
import secrets
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import requests
from playwright.sync_api import sync_playwright

NOTEBOOK = "window.jupyterapp.shell.currentWidget"


def find_chromium():
    names = [os.environ.get("COURSE_BROWSER", "chromium"), "chromium-browser", "google-chrome", "chrome"]
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def jupyterlab(folder):
    """Yields the address of a server on loopback, with its own settings."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    token, folder = secrets.token_hex(16), Path(folder)
    command = [
        *(sys.executable, "-c", "from course_lib.teaching.launcher import main; main()", folder / "lessons"),
        *("--no-browser", "--allow-root", "--ip=127.0.0.1", f"--port={port}", "--expose-app-in-browser"),
        f"--IdentityProvider.token={token}",
    ]
    homes = {name: str(folder / name) for name in ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR")}
    with (folder / "server.log").open("w") as log:
        server = subprocess.Popen(command, env=os.environ | homes, stdout=log, stderr=log)
    try:
        for _ in range(600):
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", port)) == 0:
                    break
            assert server.poll() is None, (folder / "server.log").read_text()
            time.sleep(0.1)
        yield f"http://127.0.0.1:{port}", token
    finally:
        server.terminate()
        server.wait(30)


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=["--disable-gpu"])
        yield browser
        browser.close()


class Lab:
    """One browser tab. It records page errors, and refuses and records any request that leaves loopback."""

    def __init__(self, browser, server, lesson=None, size=(1280, 720)):
        self.address, self.token = server
        self.page = browser.new_page(viewport={"width": size[0], "height": size[1]})
        self.problems = []
        self.page.on("pageerror", lambda error: self.problems.append(str(error)))
        self.page.on("console", self._note)
        self.page.route(lambda url: url.startswith("http") and not url.startswith(self.address), self._refuse)
        path = f"/lab/workspaces/{secrets.token_hex(4)}/tree/{lesson}" if lesson else "/"
        self.page.goto(f"{self.address}{path}?token={self.token}")
        self.page.wait_for_function(
            "window.jupyterapp?.shell.currentWidget?.sessionContext?.kernelDisplayStatus === 'idle'",
            timeout=90_000,
        )

    def _note(self, message):
        if message.type == "error":
            self.problems.append(message.text)

    def _refuse(self, route):
        self.problems.append(f"asked the network for {route.request.url}")
        route.abort()

    def command(self, name, **arguments):
        self.page.evaluate(
            "async ([n, a]) => { await window.jupyterapp.commands.execute(n, a) }", [name, arguments]
        )

    def run_all(self):
        self.command("notebook:run-all-cells")

    def cells(self):
        return self.page.evaluate(f"{NOTEBOOK}.content.model.toJSON().cells")

    def kernel_errors(self):
        return [o for cell in self.cells() for o in cell.get("outputs", []) if o["output_type"] == "error"]

    def explorer_cells(self):
        code = [
            (i, "".join(cell["source"])) for i, cell in enumerate(self.cells()) if cell["cell_type"] == "code"
        ]
        return [i for i, source in code if "_explorer(" in source]

    def cell(self, index):
        """Scroll to a cell, and return it."""
        self.page.evaluate(
            f"""async i => {{
                const notebook = {NOTEBOOK}.content;
                await notebook.scrollToItem(i, 'center');
                notebook.widgets[i].node.dataset.number = i;
            }}""",
            index,
        )
        cell = self.page.locator(f'[data-number="{index}"]')
        cell.scroll_into_view_if_needed()
        return cell

    def close(self):
        self.page.close()
        with requests.Session() as session:
            session.trust_env, session.params = False, {"token": self.token}
            for open_session in session.get(f"{self.address}/api/sessions").json():
                session.delete(f"{self.address}/api/sessions/{open_session['id']}")


def controls_of(cell):
    cell.locator("img.widget-image").wait_for()
    return cell.locator(".noUi-handle, .widget-dropdown select, .widget-checkbox input").all()


def move(cell, control):
    """Work a control from the keyboard, and wait for a new picture."""
    picture = cell.locator("img.widget-image")
    before = picture.get_attribute("src")
    kind = control.evaluate("e => e.tagName")
    if kind == "INPUT":
        key = "Space"
    elif kind == "SELECT":
        key = "ArrowUp" if control.evaluate("e => e.selectedIndex") else "ArrowDown"
    else:
        at_start = control.get_attribute("aria-valuenow") == control.get_attribute("aria-valuemin")
        key = "End" if at_start else "ArrowLeft"
    control.press(key)
    cell.page.wait_for_function(
        "([img, old]) => img.src !== old && img.complete && img.naturalWidth > 0",
        arg=[picture.element_handle(), before],
        timeout=15_000,
    )
