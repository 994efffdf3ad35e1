"""`lyrics-lab train`: build the bundled translator again."""

import argparse
from pathlib import Path


def add_to(commands: argparse._SubParsersAction) -> None:
    parser = commands.add_parser("train", help="train the bundled translator from the start")
    parser.add_argument("public", type=Path, help="the public text, in folders open/ and czech/")
    parser.add_argument("output", type=Path, help="where stages go; run again to resume")
    parser.add_argument("--data", type=Path, default=Path("data"), help="the project's own data")
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> None:
    from lyrics_lab.training.recipe import build

    print(build(options.data, options.public, options.output))
