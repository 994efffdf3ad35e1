"""`lyrics-lab study`: design a blind A/B study, serve it, and move its votes in and out."""

import argparse
import re

from lyrics_lab.errors import InputError
from lyrics_lab.study.store import Study

PORT = 8866


def add_to(commands: argparse._SubParsersAction) -> None:
    parser = commands.add_parser("study", help="run a blind A/B study of systems' covers")
    actions = parser.add_subparsers(required=True, metavar="ACTION")
    parsers = {}
    for name, run in ACTIONS.items():
        parsers[name] = actions.add_parser(name, help=run.__doc__, description=run.__doc__)
        parsers[name].add_argument("study", metavar="STUDY.db", help="the study's file")
        parsers[name].set_defaults(run=run)

    add = parsers["create"].add_argument
    add(
        "outputs",
        nargs="+",
        metavar="SYSTEM.jsonl",
        help="a system's covers, in a file named for it",
    )
    add("--raters", type=int, required=True, help="how many links to make")
    add("--pairs", type=int, help="pairs of systems for each rater (default: all)")
    add("--checks", type=int, default=0, help="attention checks for each rater (default: 0)")
    add("--ties", action="store_true", help='also offer "equal" and "both bad"')
    add("--lang", choices=["cs", "en"], default="cs", help="of the instructions (default: cs)")
    add("--seed", type=int, default=0, help="fixes the design, not the links (default: 0)")
    add = parsers["serve"].add_argument
    add("--host", default="127.0.0.1", help="address to listen on (default: 127.0.0.1)")
    add("--idle", type=float, default=30, help="minutes until an idle kernel stops (default: 30)")
    for name in ("serve", "links"):
        add = parsers[name].add_argument
        add("--port", type=int, default=PORT, help=f"the server's port (default: {PORT})")
        add("--url", help="the address that raters use, if it is not this machine's loopback")
    for name in ("export", "import"):
        parsers[name].add_argument("file", metavar="VOTES.csv")


def create(options: argparse.Namespace) -> None:
    """design a study from the systems' saved outputs"""
    from lyrics_lab.study import design, outputs

    study = design.create(
        options.study,
        outputs.read(options.outputs),
        options.raters,
        pairs=options.pairs,
        checks=options.checks,
        ties=options.ties,
        language=options.lang,
        seed=options.seed,
    )
    each = len(study.questions()) // options.raters
    print(f"{study.path}: {options.raters} raters, {each} questions each.")


def links(options: argparse.Namespace) -> None:
    """print each rater's private link"""
    for rater, link in Study(options.study).links(_url(options)).items():
        print(f"{rater}\t{link}")


def serve(options: argparse.Namespace) -> None:
    """serve the questionnaire to the raters"""
    study, url = Study(options.study), _url(options)
    if not 0 < options.idle < 1e6:
        raise InputError(f"--idle takes a number of minutes above 0, not {options.idle:g}.")
    from lyrics_lab.study import server

    server.serve(study, options.host, options.port, url, options.idle * 60)


def status(options: argparse.Namespace) -> None:
    """print how far each rater has got"""
    for rater, (answered, asked) in Study(options.study).progress().items():
        print(f"{rater}\t{answered} of {asked}")


def export(options: argparse.Namespace) -> None:
    """write the votes to a new CSV file"""
    from lyrics_lab.study import spreadsheet, votes

    spreadsheet.write(votes.collected(Study(options.study)), options.file)


def import_(options: argparse.Namespace) -> None:
    """add the votes of a CSV file, all of them or none"""
    from lyrics_lab.study import spreadsheet

    print(f"Imported {spreadsheet.import_into(Study(options.study), options.file)} new votes.")


def _url(options: argparse.Namespace) -> str:
    if not 1 <= options.port <= 65535:
        raise InputError(f"A port is a number from 1 to 65535, not {options.port}.")
    url = options.url or f"http://127.0.0.1:{options.port}"
    if not re.fullmatch(r"https?://[^/?#\s]+(/[\w/-]*)?", url):
        raise InputError(f"--url takes an address such as https://example.org/study, not {url!r}.")
    return url


ACTIONS = {run.__name__.rstrip("_"): run for run in (create, links, serve, status, export, import_)}
