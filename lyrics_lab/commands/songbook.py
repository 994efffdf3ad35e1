"""`lyrics-lab songbook`: clean, segment and annotate Czech songs."""

import argparse
import json
import sys


def add_to(commands: argparse._SubParsersAction) -> None:
    parser = commands.add_parser("songbook", help="make a dataset of Czech songs; it resumes")
    parser.add_argument("songs", help="a folder of lyric files, one file, or a .jsonl[.gz] corpus")
    parser.add_argument("songbook", help="the songbook file to create or bring up to date")
    parser.add_argument("--keywords", action="store_true", help="add KeyBERT keywords (slow)")
    parser.add_argument("--model", help="a sentence-transformers id or folder for the keywords")
    parser.add_argument("--export", metavar="FILE.jsonl", help="also write the sections there")
    parser.add_argument("--json", action="store_true", help="print the report as JSON")
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> None:
    from lyrics_lab.corpus.songbook import Songbook, keywords
    from lyrics_lab.errors import InputError

    book, progress = Songbook(options.songbook), sys.stderr.isatty()
    book.add(options.songs, progress)
    report = book.report()
    if "unreadable" in report["removed"]:
        for message in book.removed().query("reason == 'unreadable'").text.head(20):
            print(f"lyrics-lab: skipped: {message}", file=sys.stderr)
    removed = ", ".join(f"{reason} {count}" for reason, count in report["removed"].items())
    if not report["sections"]:
        raise InputError(f"{options.songs} gave no Czech sections. Removed: {removed}.")
    if options.keywords or options.model:
        book.add_keywords(options.model or keywords.MODEL, progress)
    if options.export:
        book.export(options.export)
    summary = "Songs: {songs}. Sections: {sections}. Lines: {lines}.".format(**report)
    print(json.dumps(report) if options.json else f"{summary}\nRemoved: {removed or 'nothing'}.")
