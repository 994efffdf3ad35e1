"""The `lyrics-lab` command."""

import argparse
import importlib
import io
import pkgutil
import sys

from lyrics_lab import commands
from lyrics_lab.errors import InputError


def main(arguments: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(
        prog="lyrics-lab", description="Turn English songs into singable Czech, and measure them."
    )
    subparsers = parser.add_subparsers(required=True, metavar="COMMAND")
    for module in pkgutil.iter_modules(commands.__path__):
        importlib.import_module(f"{commands.__name__}.{module.name}").add_to(subparsers)
    options = parser.parse_args(arguments)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # a pipe on Windows would not take Czech
    try:
        options.run(options)
    except BrokenPipeError:  # the reader, `head` say, has all it wants
        return 141
    except (InputError, OSError) as error:
        print(f"lyrics-lab: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0
