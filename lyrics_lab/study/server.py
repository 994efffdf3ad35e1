"""Serves a study's questionnaire on Voila, which gives each rater a kernel that runs no input."""

import logging
import os
import sys
import tempfile
from asyncio import Lock
from collections import defaultdict
from pathlib import Path
from typing import Any
from urllib.parse import parse_qs, urlsplit

import nbformat
from jupyter_server.services.kernels.kernelmanager import AsyncMappingKernelManager
from tornado.ioloop import IOLoop
from tornado.web import Finish, RequestHandler
from traitlets.config import Config
from voila.app import Voila

from lyrics_lab.errors import InputError
from lyrics_lab.study.store import Study

CELL = """
from os import environ
from lyrics_lab.study.store import Study
from lyrics_lab.widgets.questionnaire import Questionnaire
Questionnaire(Study(environ["LYRICS_LAB_STUDY"]), environ["LYRICS_LAB_RATER"])
"""
REFUSAL = (
    "Tento odkaz neplatí. Zkontrolujte, zda je zkopírovaný celý.\n"
    "This link is not valid. Check that it was copied whole.\n"
)
HEADERS = {
    # The page reaches no other host. Voila and anywidget need inline, evaluated and blob scripts.
    "Content-Security-Policy": "default-src 'self' 'unsafe-inline' 'unsafe-eval' blob: data:;"
    " frame-ancestors 'none'",
    "Referrer-Policy": "same-origin",
    "X-Robots-Tag": "noindex",
}


def serve(study: Study, host: str, port: int, url: str, idle_seconds: float) -> None:
    """Listen on `host` and `port` until stopped. Raters reach the server at `url`."""
    config = Config()
    config.VoilaConfiguration.update(
        prelaunch_hook=_admit,
        multi_kernel_manager_class=_Kernels,
        file_allowlist=[],
        extension_allowlist=[
            "anywidget",
            "@jupyter-widgets/jupyterlab-manager",
            "@voila-dashboards/widgets-manager8",
        ],
        allow_template_override="NO",
        allow_theme_override="NO",
    )
    config.MappingKernelManager.update(
        cull_idle_timeout=max(1, round(idle_seconds)),
        cull_interval=max(1, round(idle_seconds / 10)),
        cull_connected=True,  # a forgotten tab holds its connection for ever
        allow_tracebacks=False,
    )
    scratch = tempfile.gettempdir()
    if os.name == "posix":
        # Kernels that start together race for TCP ports, and other users could listen to those.
        config.KernelManager.transport = "ipc"
        scratch = scratch if len(scratch) < 25 else "/tmp"  # a socket's path has to be short
    logging.getLogger("tornado").setLevel(logging.ERROR)  # its warnings quote the links
    # Voila's root holds this notebook alone, so no route can lead to the study.
    with tempfile.TemporaryDirectory(dir=scratch) as folder:
        notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(CELL)])
        notebook.metadata.kernelspec = {"name": "python3", "display_name": "", "language": "python"}
        notebook.metadata.language = study.language
        path = str(Path(folder, "questionnaire.ipynb"))
        nbformat.write(notebook, path)
        server = _Server(
            config=config,
            config_file_paths=[],  # a stray voila.json must not loosen any of this
            connection_dir_root=folder,
            notebook_path=path,
            ip=host,
            port=port,
            base_url=urlsplit(url).path.rstrip("/") + "/",
            log_level=logging.ERROR,
            tornado_settings={"headers": HEADERS, "websocket_max_message_size": 100_000},
        )
        server.study = study
        server.initialize([])
        server.template_paths.insert(0, str(Path(__file__).with_name("page")))
        server.start()


def _rater(study: Study, query: str) -> str | None:
    return study.rater(parse_qs(query).get("p", [""])[0])


def _admit(handler: RequestHandler, **_: Any) -> None:
    """Turn a wrong link away before it costs a kernel."""
    if _rater(handler.settings["voila"].study, handler.request.query) is None:
        handler.set_status(403)
        handler.set_header("Content-Type", "text/plain; charset=utf-8")
        raise Finish(REFUSAL)


class _Kernels(AsyncMappingKernelManager):
    """At most one kernel a rater, however often the page is loaded."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        # With no folders to search, the only kernel is this Python, which has the package.
        options["kernel_spec_manager"].kernel_dirs = []
        self._latest: dict[str | None, str] = {}
        self._starting: defaultdict[str | None, Lock] = defaultdict(Lock)

    async def start_kernel(self, **options: Any) -> str:  # type: ignore[override]
        study: Study = self.parent.study  # type: ignore[union-attr]
        rater = _rater(study, options["env"]["QUERY_STRING"])
        options["env"] |= {"LYRICS_LAB_STUDY": str(study.path.resolve()), "LYRICS_LAB_RATER": rater}
        async with self._starting[rater]:
            if self._latest.get(rater, "") in self:
                await self.shutdown_kernel(self._latest[rater], now=True)
            self._latest[rater] = await super().start_kernel(
                extra_arguments=["--HistoryManager.enabled=False"], **options
            )
            return self._latest[rater]


class _Server(Voila):
    study: Study

    def listen(self) -> None:
        """Voila would move on to another port, where the links already sent do not lead."""
        try:
            self.app.listen(self.port, self.ip)
        except OSError as error:
            raise InputError(f"Cannot listen on {self.ip}:{self.port}: {error.strerror}.") from None
        print(f"Serving on {self.ip}:{self.port}. Stop with Ctrl+C.", file=sys.stderr, flush=True)
        self.ioloop = IOLoop.current()
        try:
            self.ioloop.start()
        finally:
            self.stop()
