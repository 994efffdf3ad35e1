"""The aligner in real JupyterLab. Set SCREENSHOTS to a folder to keep pictures of it."""

import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import nbformat
import pytest
from playwright.sync_api import expect

from lyrics_lab.corpus.project import Project

CELL = """
import os, pathlib
from lyrics_lab.corpus.project import Project
from lyrics_lab.widgets.aligner import Aligner
pathlib.Path("kernel.pid").write_text(str(os.getpid()))
Aligner(Project({songs!r}, "work"))
"""
expect.set_options(timeout=20_000)


@pytest.fixture
def lab(bilingual, tmp_path):
    """The address of a notebook that shows the aligner, on a server of its own."""
    cell = nbformat.v4.new_code_cell(CELL.format(songs=str(bilingual)).strip())
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    nbformat.write(nbformat.v4.new_notebook(cells=[cell], metadata=kernel), tmp_path / "a.ipynb")
    private = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR")
    options = (
        "--no-browser --allow-root --ip=127.0.0.1 --port=0 --LabApp.expose_app_in_browser=True "
        "--LabApp.news_url=None --LabApp.extension_manager=readonly "
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate "
        "--KernelManager.autorestart=False"
    )
    with subprocess.Popen(
        [sys.executable, "-m", "jupyterlab", *options.split()],
        cwd=tmp_path,
        env=os.environ | dict.fromkeys(private, str(tmp_path / "jupyter")),
    ) as server:
        try:
            # The server writes this page after its description, once it is listening.
            while not list(tmp_path.glob("jupyter/jpserver-*-open.html")):
                assert server.poll() is None
                time.sleep(0.2)
            about = json.loads(next(tmp_path.glob("jupyter/jpserver-*.json")).read_text())
            yield f"{about['url']}lab/tree/a.ipynb?token={about['token']}"
        finally:
            server.terminate()


def run_notebook(page, address):
    page.goto(address)
    page.wait_for_function(
        "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status == 'idle'"
    )
    page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells').then(() => null)")
    page.locator(".lyrics-aligner tr[aria-current]").click(position={"x": 3, "y": 8})


def press(page, keys):
    for key in keys.split():
        page.keyboard.press(key)


def photograph(page, name):
    if folder := os.environ.get("SCREENSHOTS"):
        page.locator(".lyrics-aligner").screenshot(path=Path(folder, name))


def test_work_done_by_keyboard_outlives_the_kernel(page, lab, bilingual, tmp_path):
    page.set_viewport_size({"width": 1300, "height": 1050})
    errors = []
    page.on("pageerror", lambda error: errors.append(error.stack))
    run_notebook(page, lab)
    aligner = page.locator(".lyrics-aligner")
    row, rows = aligner.locator("tr[aria-current]"), aligner.locator("tbody tr")
    expect(row).to_have_class("stuck")
    rows.first.locator(".state").click()
    press(page, "Enter j j l l l l l")
    expect(row.locator(".caret")).to_have_text("and")
    photograph(page, "aligner.png")
    press(page, "s")
    expect(row.locator(".text")).to_have_text(["There's flour on the floor", "je po zemi mouka"])
    press(page, "j")
    expect(row.locator(".count")).to_have_text(["6", "−1", "5"])
    press(page, "c End")
    page.keyboard.type(" <b>dál")
    expect(row.locator(".count")).to_have_text(["6", "", "6"])
    press(page, "Enter")
    expect(row).to_contain_text("a zkazil se kvas. <b>dál")
    press(page, "Control+z")
    expect(row).not_to_contain_text("dál")
    press(page, "y")
    expect(row).to_contain_text("dál")

    # To the notebook, these keys would delete the cell, change its type and add others.
    press(page, "d d")
    expect(row).to_have_class("aside ends-section")
    press(page, "r m u b b q u w u a x 1 0 0")
    expect(row).to_have_class("confirmed ends-section")
    expect(page.locator(".jp-Notebook .jp-Cell")).to_have_count(1)
    expect(page.locator(".jp-Notebook .jp-CodeCell .lyrics-aligner")).to_have_count(1)

    press(page, "PageDown")
    row.get_by_text("are", exact=True).click()
    expect(row.locator(".text").first).to_have_text("The harbour lights")
    aligner.get_by_role("button", name="Undo").click()
    expect(row).to_contain_text("burning low")
    press(page, "n Enter " * 20)
    expect(aligner.locator(".tally")).to_have_text("4 of 4 songs done, 0 stuck in all")
    aligner.get_by_label("Song", exact=True).select_option("bakery")
    press(page, "j j")
    expect(row).to_contain_text("flour on the floor")
    shown = rows.all_text_contents()

    os.kill(int((tmp_path / "kernel.pid").read_text()), signal.SIGKILL)
    press(page, "d")
    expect(aligner.locator(".message")).to_contain_text("The kernel is busy or gone")
    assert rows.all_text_contents() == shown
    page.evaluate("jupyterapp.serviceManager.sessions.shutdownAll()")
    run_notebook(page, lab)
    expect(row).to_contain_text("flour on the floor")
    assert rows.all_text_contents() == shown
    dataset = Project(bilingual, tmp_path / "work").dataset()
    assert "a zkazil se kvas. <b>dál" in dataset.czech.tolist()
    assert not dataset.stuck.any()

    page.evaluate(
        "jupyterapp.commands.execute('apputils:change-theme', {theme: 'JupyterLab Dark'})"
    )
    expect(aligner).to_have_css("color", "rgb(255, 255, 255)")
    expect(page.locator("#jupyterlab-splash")).to_have_count(0)
    photograph(page, "aligner-dark.png")
    assert not [error for error in errors if "blob:" in error]  # the widget's code is a blob
