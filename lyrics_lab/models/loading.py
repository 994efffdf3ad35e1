"""Find a model by folder or Hugging Face id."""

import re
from functools import lru_cache
from pathlib import Path

from lyrics_lab.errors import InputError
from lyrics_lab.models.codec import SETTINGS_FILE
from lyrics_lab.models.interface import LineModel

BUNDLED = Path(__file__).parent / "bundled"


def load_model(model: str | Path | None = None, device: str | None = None) -> LineModel:
    """The bundled translator, or the one named; on CUDA where there is any."""
    folder = Path(model or BUNDLED).expanduser()
    if folder.is_dir():
        if not (folder / "config.json").is_file():
            raise InputError(f"There is no model in {folder}: it has no config.json.")
        # A folder that was trained again is a new model.
        return _load(str(folder.resolve()), device, (folder / "config.json").stat().st_mtime)
    if isinstance(model, Path) or not re.fullmatch(r"\w[\w.-]*(/\w[\w.-]*)?", str(model)):
        raise InputError(f"There is no model folder {folder}.")
    return _load(str(model), device, 0)


@lru_cache(maxsize=2)
def _load(name: str, device: str | None, _saved_at: float) -> LineModel:
    from huggingface_hub import snapshot_download
    from safetensors import SafetensorError

    try:
        folder = Path(name)
        if not folder.is_dir():
            folder = Path(snapshot_download(name, allow_patterns=["config.json", SETTINGS_FILE]))
            if (folder / SETTINGS_FILE).exists():
                snapshot_download(name)
        return _open(name, folder, device)
    except InputError:
        raise
    except (OSError, ValueError, KeyError, SafetensorError) as error:
        known = "" if Path(name).is_dir() else " (no such folder, so tried as a Hugging Face id)"
        cause = str(error).strip().partition("\n")[0]
        raise InputError(f"Cannot load the model {name}{known}: {cause}") from error


def _open(name: str, folder: Path, device: str | None) -> LineModel:
    import torch
    from transformers import AutoConfig, logging

    from lyrics_lab.models.network import best_device

    logging.disable_progress_bar()
    try:
        place = torch.empty(0, device=device or best_device()).device
    except (RuntimeError, AssertionError) as error:
        raise InputError(f"Cannot use the device {device}: {error}") from error
    if (folder / SETTINGS_FILE).exists():
        from lyrics_lab.models.translator import Translator

        return Translator(folder, place)
    from lyrics_lab.models.pretrained import Pretrained

    return Pretrained(name, AutoConfig.from_pretrained(name), place)
