"""`lyrics-lab analyse`: the syllables and rhymes of a song."""

import argparse
import json
import sys
from dataclasses import asdict

from lyrics_lab.errors import InputError
from lyrics_lab.song import Song

_NAMES = {"en": "English", "cs": "Czech"}


def add_to(commands: argparse._SubParsersAction) -> None:
    parser = commands.add_parser("analyse", help="count a song's syllables and find its rhymes")
    parser.add_argument("file", help="a lyric file in any supported format, or - for stdin")
    parser.add_argument("--lang", choices=_NAMES, help="the song's language (default: a guess)")
    parser.add_argument("--detector", help="sung (the default), rhymetagger, same-word or keys")
    parser.add_argument("--json", action="store_true", help="print JSON")
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> None:
    from lyrics_lab import formats, prosody

    song = formats.read_song(options.file)
    guess = prosody.guess_language("\n".join(line.text for line in song.lines))
    language = options.lang or guess
    if language is None:
        raise InputError("The song's language is unclear: add --lang en or --lang cs.")
    if guess and guess != language:
        print(
            f"lyrics-lab: warning: this looks {_NAMES[guess]}, but is read as {_NAMES[language]}.",
            file=sys.stderr,
        )
    song = prosody.analyse(song, language, options.detector or prosody.DEFAULT_DETECTOR)
    if options.json:
        print(json.dumps({"language": language, **asdict(song)}, ensure_ascii=False))
    else:
        print(_table(song))


def _table(song: Song) -> str:
    """Syllables, their range where a singer has a choice, rhyme and text."""
    blocks = [song.title] if song.title else []
    for section in song.sections:
        rows = [f"[{section.label}]"] if section.label else []
        for line in section.lines:
            fewest, most = line.syllable_range or (0, 0)
            choice = f"({fewest}-{most})" if fewest < most else ""
            rows.append(f"{line.syllables:>3} {choice:<7} {line.rhyme:<2} {line.text}")
        blocks.append("\n".join(rows))
    return "\n\n".join(blocks)
