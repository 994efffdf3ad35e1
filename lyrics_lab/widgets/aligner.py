"""The widget in which a person settles the pairs that the aligner is unsure of."""

from pathlib import Path
from typing import Any

import anywidget
import traitlets

from lyrics_lab.corpus.project import Project
from lyrics_lab.widgets.aligner_state import AlignerState

_STATIC = Path(__file__).with_name("static")


class Aligner(anywidget.AnyWidget):
    """Show a project's songs. Click the table to give it the keyboard."""

    _esm = _STATIC / "aligner.js"
    _css = _STATIC / "aligner.css"
    view = traitlets.Dict().tag(sync=True)

    def __init__(self, project: Project) -> None:
        self.state = AlignerState(project)
        super().__init__(view=self.state.view())
        self.on_msg(self._receive)

    def _receive(self, _widget: object, message: dict[str, Any], _buffers: object) -> None:
        if message["action"] == "count":
            self.send({"syllables": self.state.count(message["side"], message["text"])})
        else:
            self.state.act(**message)
            self.view = self.state.view()
            self.send({})  # an answer even when the view is as it was

    def __repr__(self) -> str:
        return f"Aligner({len(self.state.songs)} songs; run the notebook to use it)"
