"""Time covers through the function and the command, beside the thesis's fastest set-up.

    python benchmarks/cover.py SECTIONS.jsonl [--float32]

SECTIONS is a `cover --batch` file. The peer is GPT-2 124M sampling ten whole sections.
"""

import argparse
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import mean, quantiles

import torch
from transformers import AutoModelForCausalLM, AutoTokenizer

from lyrics_lab import Song, cover
from lyrics_lab.formats.batch import read_batch
from lyrics_lab.models import network

PEER_SECTIONS = 5


def seconds(function, *arguments, **options):
    start = time.perf_counter()
    function(*arguments, **options)
    return time.perf_counter() - start


def time_command(sections, lines):
    text, size = "", 0
    for section in sections:
        if size < lines:
            text += "\n".join(section.texts[: lines - size]) + "\n\n"
            size += len(section.lines)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "song.txt")
        path.write_text(text, "utf-8")
        command = [Path(sys.executable).with_name("lyrics-lab"), "cover", path]
        return seconds(subprocess.run, command, check=True, capture_output=True)


def time_peer(sections):
    """Two tokens a syllable, which is fewer than GPT-2 needs for Czech."""
    tokenizer = AutoTokenizer.from_pretrained("openai-community/gpt2")
    model = AutoModelForCausalLM.from_pretrained("openai-community/gpt2")
    for section in sections:
        counts = [line.syllables or 8 for line in section.lines]
        prompt = tokenizer(" ".join(map(str, counts)) + " #\n", return_tensors="pt")
        length = {"min_new_tokens": 2 * sum(counts), "max_new_tokens": 2 * sum(counts)}
        yield seconds(model.generate, **prompt, **length, do_sample=True, num_return_sequences=10)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sections")
    parser.add_argument("--float32", action="store_true", help="as on a CPU without bfloat16")
    options = parser.parse_args()
    if options.float32:
        network.fastest_dtype = lambda device: torch.float32
    sections = [section for _, section in read_batch(options.sections)]
    print(f"Loading and a first line: {seconds(cover, 'Good night', progress=False):.1f} s")
    times = [seconds(cover, Song((section,)), progress=False) for section in sections]
    memory = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6
    print(f"{len(times)} sections: mean {mean(times):.2f} s, peak memory {memory:.2f} GB")
    print(f"Nine in ten within {quantiles(times, n=10)[-1]:.2f} s, worst {max(times):.2f} s")
    if not options.float32:
        step = max(1, len(sections) // PEER_SECTIONS)
        peer, ours = mean(time_peer(sections[::step])), mean(times[::step])
        print(f"GPT-2 sampling: {peer:.2f} s, against {ours:.2f} s on the same sections")
        for lines in 4, 40, 400:
            print(
                f"Command from a cold start, {lines} lines: {time_command(sections, lines):.1f} s"
            )


if __name__ == "__main__":
    main()
