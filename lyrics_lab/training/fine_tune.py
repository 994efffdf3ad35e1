"""Train a translator further. A killed run resumes from its last checkpoint."""

import random
import shutil
import time
import zlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import torch
from tqdm.auto import tqdm
from transformers import BartForConditionalGeneration

from lyrics_lab.errors import InputError
from lyrics_lab.models import network
from lyrics_lab.models.codec import PAD, SETTINGS_FILE, Codec
from lyrics_lab.models.reranker import RERANKER_FILE
from lyrics_lab.training.batches import Row, batches
from lyrics_lab.training.examples import Example

BATCHES_A_STEP = 2
WARM_UP_STEPS = 30
CHECKPOINT_FILE = "checkpoint.pt"
CHECKPOINT_SECONDS = 120
MUON_RATE = 2.0
ENCODER_RATE = 0.25  # it starts out knowing English, and should not forget the rarer words


@dataclass(frozen=True)
class Losses:
    """Nats for each Czech piece of the held-out examples."""

    before: float
    after: float


def fine_tune(
    base: str | Path,
    examples: Sequence[Example],
    output: str | Path,
    *,
    held_out: Sequence[Example] = (),
    rates: tuple[float, float] = (2e-4, 0.0),
    seed: int = 0,
) -> Losses | None:
    """Pass once over `examples`, the learning rate falling from one of `rates` to the other."""
    if not examples:
        raise InputError("There are no examples to train on.")
    base, output = Path(base), Path(output)
    checkpoint = output / CHECKPOINT_FILE
    if not (base / SETTINGS_FILE).is_file():
        raise InputError(f"{base} is not a Lyrics Lab translator: it has no {SETTINGS_FILE}.")
    if is_finished(output):
        raise InputError(f"{output} already holds a model. Choose another folder.")
    codec = Codec.load(base)
    bart: network.Bart = BartForConditionalGeneration.from_pretrained(base, dtype=torch.float32)
    bart.to(network.best_device())
    before = validation_loss(bart, codec, held_out)
    optimisers = _optimisers(bart)
    run = zlib.crc32(repr([(e.english, e.czech) for e in examples] + [rates, seed]).encode())
    step = _resume(checkpoint, run, [bart, *optimisers])
    output.mkdir(parents=True, exist_ok=True)

    stream = batches(examples, codec, random.Random(seed))
    seen = sum(map(len, islice(stream, step * BATCHES_A_STEP)))
    saved_at = time.monotonic()
    bart.train()
    with tqdm(total=len(examples), initial=seen, desc="Training", unit="line") as progress:
        while group := list(islice(stream, BATCHES_A_STEP)):
            step += 1
            torch.manual_seed(seed + step)
            rate = rates[0] + (rates[1] - rates[0]) * seen / len(examples)
            warm_up = min(WARM_UP_STEPS, len(examples) // 1000 + 1)
            loss = _step(bart, codec, optimisers, group, rate * min(1, step / warm_up))
            seen += sum(map(len, group))
            progress.set_postfix(loss=f"{loss:.2f}", refresh=False)
            progress.update(sum(map(len, group)))
            if step == 1 or time.monotonic() - saved_at > CHECKPOINT_SECONDS:
                states = [part.state_dict() for part in (bart, *optimisers)]
                torch.save((run, step, states), checkpoint.with_suffix(".part"))
                checkpoint.with_suffix(".part").replace(checkpoint)
                saved_at = time.monotonic()
    after = validation_loss(bart, codec, held_out)
    codec.save(output)
    if (base / RERANKER_FILE).exists():
        shutil.copyfile(base / RERANKER_FILE, output / RERANKER_FILE)
    bart.half().save_pretrained(output, max_shard_size="45MB")
    checkpoint.unlink()
    return Losses(before, after) if held_out else None


def is_finished(folder: Path) -> bool:
    return (folder / "config.json").exists() and not (folder / CHECKPOINT_FILE).exists()


@torch.no_grad()
def validation_loss(bart: network.Bart, codec: Codec, examples: Sequence[Example]) -> float:
    bart.eval()
    scores = [_scores(bart, codec, rows) for rows in batches(examples, codec, random.Random(0))]
    return -float(torch.cat(scores).mean()) if scores else float("nan")


def _resume(checkpoint: Path, run: int, parts: list) -> int:
    if not checkpoint.exists():
        return 0
    saved_run, step, states = torch.load(checkpoint, map_location="cpu")
    if saved_run != run:
        raise InputError(f"{checkpoint} is from a run with other examples or settings.")
    for part, state in zip(parts, states, strict=True):
        part.load_state_dict(state)
    return step


def _optimisers(bart: network.Bart) -> list[torch.optim.Optimizer]:
    """Muon for the decoder's matrices, which have the most to learn, and AdamW for the rest."""
    matrices = [p for p in bart.model.decoder.layers.parameters() if p.ndim == 2]
    encoder = [p for p in bart.model.encoder.parameters() if p is not bart.model.shared.weight]
    taken = {*matrices, *encoder}
    rest = [p for p in bart.parameters() if p not in taken]
    groups = [{"params": encoder, "share": ENCODER_RATE}, {"params": rest, "share": 1.0}]
    return [
        torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.01, fused=True),
        torch.optim.Muon(
            [{"params": matrices, "share": MUON_RATE}], adjust_lr_fn="match_rms_adamw"
        ),
    ]


def _scores(bart: network.Bart, codec: Codec, rows: list[Row]) -> torch.Tensor:
    dtype = network.fastest_dtype(bart.device)
    with torch.autocast(bart.device.type, torch.bfloat16, enabled=dtype == torch.bfloat16):
        sources = network.pad([row.source for row in rows], PAD, bart.device)
        english = network.encode(bart, sources, dtype)
        return network.label_scores(bart, [row.targets for row in rows], *english, codec.czech_size)


def _step(
    bart: network.Bart,
    codec: Codec,
    optimisers: Iterable[torch.optim.Optimizer],
    group: list[list[Row]],
    rate: float,
) -> float:
    pieces = sum(row.length for rows in group for row in rows)
    total = 0.0
    for rows in group:
        loss = -_scores(bart, codec, rows).sum() / pieces
        loss.backward()
        total += loss.item()
    torch.nn.utils.clip_grad_norm_(bart.parameters(), 1.0)
    for optimiser in optimisers:
        for parameters in optimiser.param_groups:
            parameters["lr"] = rate * parameters["share"]
        optimiser.step()
        optimiser.zero_grad()
    return total
