"""Files of our own: written whole or not at all, and checked when they are read back."""

import os
import uuid
from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from lyrics_lab.errors import InputError

Model = TypeVar("Model", bound=BaseModel)


class Damaged(InputError):
    """A file is not what was saved."""


class _Versioned(BaseModel):
    version: int


def load_versioned(content: str | bytes, model: type[Model], version: int, where: str) -> Model:
    """JSON as a `model`, unless it is damaged or newer than `version`."""
    try:
        if (found := _Versioned.model_validate_json(content).version) > version:
            raise InputError(
                f"{where} has format version {found}, and this Lyrics Lab reads up to {version}. "
                "Upgrade Lyrics Lab to open it."
            )
        return model.model_validate_json(content)
    except ValidationError as error:
        fault = error.errors()[0]
        cause = " ".join([*map(str, fault["loc"]), fault["msg"]])
        raise Damaged(f"{where} is damaged ({cause}).") from None


def replace_file(path: Path, content: bytes) -> None:
    """After a crash or on a full disk, the file holds the old content or the new."""
    partial = path.with_name(f".{uuid.uuid4().hex}.partial")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with partial.open("xb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"Cannot save {path}: {error.strerror}. Nothing was changed.") from None
