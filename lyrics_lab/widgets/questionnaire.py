"""The blind A/B questionnaire."""

import json
from pathlib import Path
from typing import Any

import anywidget
import traitlets

from lyrics_lab.study.store import Study
from lyrics_lab.widgets.questionnaire_state import Sitting

STATIC = Path(__file__).with_name("static")


class Questionnaire(anywidget.AnyWidget):
    """Asks `rater` the study's questions, from the first one that has no answer."""

    _esm = STATIC / "questionnaire.js"
    _css = STATIC / "questionnaire.css"
    words = traitlets.Dict().tag(sync=True)
    view = traitlets.Dict().tag(sync=True)

    def __init__(self, study: Study, rater: str) -> None:
        self._sitting = Sitting(study, rater)
        words = json.loads((STATIC / "questionnaire.json").read_text("utf-8"))
        super().__init__(
            words=words[study.language] | {"language": study.language, "example": words["example"]},
            view=self._sitting.view() | {"turn": 0},
        )
        self.on_msg(self._receive)

    def _receive(self, _widget: object, message: dict[str, Any], _buffers: object) -> None:
        if "choice" in message:
            self._sitting.answer(**message)
        else:
            self._sitting.go(**message)
        # The new view is the browser's receipt, so it has to differ from the last.
        self.view = self._sitting.view() | {"turn": self.view["turn"] + 1}
