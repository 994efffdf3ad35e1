"""The lyrics under the notes of a MusicXML score."""

import io
import re
import zipfile
import zlib
from collections import defaultdict
from dataclasses import dataclass
from xml.etree import ElementTree

from lyrics_lab.errors import InputError
from lyrics_lab.formats.sheet import Reading
from lyrics_lab.song import Line, Section, Song
from lyrics_lab.spelling import tidy

SIGN = re.compile(r"\A\s*<(?:\?xml|!DOCTYPE score|score-(?:part|time)wise)")
MAX_UNPACKED_BYTES = 20_000_000
_SHORT_LINE, _LONG_LINE = 4, 16  # syllables, for scores that do not mark their lines


@dataclass
class _Syllable:
    text: str  # with a space after it where the word ends
    ends_line: bool
    ends_section: bool
    before_rest: bool = False


def _parse(content: str | bytes) -> ElementTree.Element:
    try:
        return ElementTree.fromstring(content.lstrip() if isinstance(content, str) else content)
    except (ElementTree.ParseError, LookupError, ValueError) as error:
        raise InputError(f"the XML is damaged ({error})") from None


def unpack(archive: bytes) -> bytes:
    """The score inside an .mxl file."""

    def member(name: str) -> bytes:
        with folder.open(name) as file:
            content = file.read(MAX_UNPACKED_BYTES + 1)
        if len(content) > MAX_UNPACKED_BYTES:
            raise InputError(f"it unpacks to over {MAX_UNPACKED_BYTES // 10**6} MB")
        return content

    try:
        with zipfile.ZipFile(io.BytesIO(archive)) as folder:
            root = _parse(member("META-INF/container.xml")).find(".//{*}rootfile")
            return member("" if root is None else root.get("full-path", ""))
    except KeyError:
        raise InputError("it is an archive or a Word file with no score; save it as text") from None
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        raise InputError(f"the archive is damaged ({error})") from None


def _syllable(lyric: ElementTree.Element) -> _Syllable | None:
    pieces = [text.text or "" for text in lyric.findall("{*}text")]
    text = (" " if lyric.find("{*}elision") is not None else "").join(pieces)
    if not re.search(r"[^\W_]", text):
        return None
    kinds = [kind.text for kind in lyric.findall("{*}syllabic")]
    goes_on = kinds[-1:] in (["begin"], ["middle"]) or (not kinds and text.endswith("-"))
    word = re.sub(r"^\d\d?\.\s*(?=\w)", "", tidy(text).replace("‿", " ").strip())  # "1. Sing"
    return _Syllable(
        word.rstrip("-") if goes_on else word + " ",
        lyric.find("{*}end-line") is not None or text.endswith(("\n", "\r")),
        lyric.find("{*}end-paragraph") is not None,
    )


def _verses(score: ElementTree.Element) -> list[list[_Syllable]]:
    """The verses of the part that has the most to sing."""
    parts: dict[str, dict[str, list[_Syllable]]] = defaultdict(lambda: defaultdict(list))
    for part in score.iterfind(".//{*}part"):  # one per measure in a timewise score
        verses = parts[part.get("id", "")]
        notes = part.findall(".//{*}note")
        sung = [note for note in notes if note.find("{*}lyric") is not None]
        voices = [note.findtext("{*}voice") for note in sung]
        lead = max(dict.fromkeys(voices), key=voices.count, default=None)
        for note in (note for note in notes if not sung or note.findtext("{*}voice") == lead):
            if note.find("{*}rest") is not None:
                for verse in verses.values():
                    verse[-1].before_rest = True
            for lyric in note.findall("{*}lyric"):
                if syllable := _syllable(lyric):
                    verses[lyric.get("number") or lyric.get("name") or "1"].append(syllable)
    best = max(parts.values(), key=lambda verses: sum(map(len, verses.values())), default={})
    return [best[number] for number in sorted(best, key=lambda number: (len(number), number))]


def _breathes(syllable: _Syllable, following: str, size: int) -> bool:
    """Whether an unmarked line ends here, by rests, punctuation and capitals."""
    punctuated = bool(re.search(r"[,;:.!?…]\W*$", syllable.text))
    capital = following.lstrip("\"'“‘„")[:1].isupper()
    signs = syllable.before_rest + punctuated + capital
    enough = signs >= 2 or (size >= _SHORT_LINE and syllable.before_rest)
    return syllable.text.endswith(" ") and (
        (enough and (size >= _SHORT_LINE or syllable.before_rest))
        or size >= (_LONG_LINE // 2 if punctuated else _LONG_LINE)
    )


def read(content: str | bytes) -> Reading:
    """A section for each verse; every note with text is one syllable."""
    score = _parse(content)
    if not score.tag.endswith(("score-partwise", "score-timewise")):
        raise InputError("it is XML, but not a MusicXML score")
    stanzas: list[list[Line]] = []
    verses = _verses(score)
    for verse in verses:
        marked = any(syllable.ends_line for syllable in verse[:-1])
        stanzas.append([])
        texts: list[str] = []
        for syllable, following in zip(verse, [*(s.text for s in verse[1:]), ""], strict=True):
            texts.append(syllable.text)
            ends = syllable.ends_line if marked else _breathes(syllable, following, len(texts))
            if ends or syllable.ends_section or not following:
                stanzas[-1].append(Line(" ".join("".join(texts).split()), len(texts)))
                stanzas += [[]] * syllable.ends_section
                texts = []
    title = score.findtext(".//{*}work-title") or score.findtext(".//{*}movement-title") or ""
    return Reading(Song(tuple(Section(tuple(s)) for s in stanzas if s), tidy(title).strip()))
