"""What a lyric sheet says besides its lyrics: headings, speakers, credits and site debris."""

import re
from collections import Counter

_PART = (
    r"(?i:(?:(?:repeat|final|last|first|second|third|\d\d?(?:\.|st|nd|rd|th))\s*)?"
    r"(?:(?:pre|post)[- ]?)?(?:verse|chorus|refrain|bridge|hook|intro|outro|interlude|"
    r"instrumental|solo|coda|sloka|refr[eé]n|předehra|mezihra|dohra|sólo|recitál)"
    r"(?:\s*(?:\d\d?|[ivx]{1,3}|one|two|three|four))?)"
)
_TIMES = r"(?:[x×] ?\d\d?|\d\d? ?[x×])"
_CZECH_PART = r"(?:(?:R|Rf|Ref|REF|Refr|Rec)\.? ?\d?(?:\.?:|\.(?= |$)(?<!R\.)|\.$)|®\d?:?|\*:)"
# Each has the groups `label` and `rest`: a heading may share its line with the first lyric.
HEADINGS = [
    re.compile(rf"\[(?P<label>{_PART})\b[^\]]*\]:?(?P<rest>.*)"),
    re.compile(rf"[(*_]+(?P<label>{_PART})(?::[^)]*|\s*{_TIMES})?[)*_]+:?(?P<rest>)"),
    re.compile(rf"(?P<label>{_PART})(?:\s*\([^)]*\))?\s*:(?!\s*[a-z])(?P<rest>.*)"),
    re.compile(rf"(?P<label>{_CZECH_PART})(?P<rest>.*)"),
]
BARE_HEADING = re.compile(rf"(?P<label>{_PART})\.?(?P<rest>)")
VERSE_NUMBER = re.compile(r"(?P<label>\d\d?)(?:\.\)?|\)|:(?!\d)):?(?!\s*\d)\s*(?P<rest>.*)")
REPEAT_MARK = re.compile(
    rf"^[\[/|]+:|:[\]/|]+(?:\s*{_TIMES})?$|[(\[]{_TIMES}[)\]]|(?:^|(?<=\s)){_TIMES}$|[♪♫]"
)
DIRECTION = re.compile(
    r"\[[^\]]{0,200}(?<![.,;!?])\]:?|\[\W*\]|\((?i:spoken|sung|repeat|fade out|mluveno|opakovat)\)"
)
TITLE = re.compile(r"(?i:title|název)\s*:\s*(.+)")
CREDIT = re.compile(
    r"(?i:title|název|artist|interpret|album|cd|autor|author|composer|tuning|ladění|key|tónina|"
    r"tempo|source|zdroj|songwriters?|writer\(s\)|capo|kapo(?:dastr)?|akordy|chords|"
    r"(?:hudba|text|slova|music|lyrics|words)(?:(?: a | and | & |, ?|/)\w+)?)\s*:(?!\s*[a-z]{2}).*"
    r"|(?i:capo|kapo(?:dastr)?) (?:on |na )?(?:\d|[IVX]+\b).{0,15}"
    r"|(?i:lyrics|music|words|written|words and music) by [A-Z]\w*\.? [A-Z].*"
    r"|.*©.*|(?:https?://|www\.)\S+|#+ .*"
)
_SITE_TITLE = re.compile(r"\A\s*\d+ Contributors?(?s:(.{0,600}?)) Lyrics(?s:.{0,2000}?Read More)?")
_SITE_DEBRIS = re.compile(
    r"(?<=\n\n)You might also like\n(?:[^\[\n].*\n){6}(?=\n?\[)"  # three titles, three artists
    r"|^You might also like\n(?!\n)|You might also like(?![ ,.!?])|You might also like(?= ?\[)"
    r"|^See .{1,60} Live\s?Get tickets as low as \$\d+\n?|\A\s*\"[^\"\n]+\" lyrics$"
    r"|^\*+ This Lyrics is NOT.*(?:\n\(\d+\))?|^Submit Corrections$(?s:.*)"
    r"|(?:\d[\d.]{0,5}K?|(?<! ))Embed(?:Share URLCopyEmbedCopy)?\s*\Z",
    re.MULTILINE,
)
_NAME = r"[^\W\d_][\w'’.-]{0,20}(?: #?\d)?"
_SPEAKER = re.compile(
    rf"(?P<name>{_NAME}(?:(?:, ?| ?[&/+] ?| ){_NAME}){{0,4}})"
    r"(?: ?\([^)]*\))? ?:(?:\s+(?P<rest>.*))?"
)
_ROLES = {"both", "all", "ensemble", "company", "choir", "oba", "obě", "všichni", "sbor"}
_OPENERS = {
    "listen", "look", "remember", "warning", "note", "question", "answer", "say", "said", "ps",
    "lord", "god", "stop", "wait", "hey", "ok", "yes", "no", "oh", "o", "i", "one", "two", "first",
    "řekl", "řekla", "pozor", "slyš", "hle", "víš", "vím", "ano", "ne", "a",
}  # fmt: skip


def strip_site(text: str) -> tuple[str, str, list[str]]:
    """Text copied from a lyric site without the page around it; its title; what was cut."""
    page = _SITE_TITLE.match(text)
    title = page[1].strip().rpartition("\n")[2] if page and "Translations" not in page[1] else ""
    text = text[page.end() :] if page else text
    cut = [page[0]] if page else []
    return _SITE_DEBRIS.sub("", text), title, cut + _SITE_DEBRIS.findall(text)


def speaker_lines(lines: list[str]) -> dict[str, str]:
    """The lines that open with a singer's name, each with what is left of it.

    "TOM:" is a name. "Tom:" could be "Listen:", so it needs a dialogue around it.
    """
    found = {}
    for line in lines:
        if ":" in line and (tag := _SPEAKER.fullmatch(line)):
            names = re.sub(" (?:and|a) ", " ", tag["name"]).split()
            if all(not n[0].islower() and n.lower() not in _OPENERS for n in names):
                found[line] = (tag["name"], tag["rest"] or "")
    cast = Counter(found[line][0] for line in lines if line in found)
    openings = [
        line for before, line in zip(["", *lines], lines, strict=False) if line and not before
    ]
    dialogue = len(cast) > 1 and 2 * sum(line in found for line in openings) >= len(openings)
    return {
        line: rest
        for line, (name, rest) in found.items()
        if (name.lower() in _ROLES and not rest[:1].islower())
        or (dialogue and (name.isupper() or cast[name] > 1 or not rest[:1].islower()))
        or (re.sub(" (?:and|a) ", "", name).isupper() and len(name) > 1 and not rest.isupper())
    }
