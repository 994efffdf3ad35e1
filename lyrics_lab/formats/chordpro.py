"""ChordPro, rewritten as a plain sheet."""

import re

from lyrics_lab.formats import chords, sheet, tags

_DIRECTIVE = re.compile(r"\s*\{\s*([A-Za-z_]+)(?:-\w+)?(?:[:\s]\s*(.*?))?\s*\}\s*")
SIGN = re.compile(
    r"(?im)^[ \t]*\{ *(?:\w+ *:.*|[se]o[cvbtg]|(?:start|end)_of_\w+.*|chorus|(?:title|key) .*)\}"
)
_ANNOTATION = re.compile(rf"(?!{chords.INLINE.pattern})\[[^\]:]{{0,80}}\]")  # or an odd chord
_SHORT = {"c": "chorus", "v": "verse", "b": "bridge", "t": "tab", "g": "grid"}
_UNSUNG = {"tab", "grid", "abc", "ly", "svg", "textblock"}


def read(text: str) -> sheet.Reading:
    title = part = ""
    lines: list[str] = []
    chorus: list[str] = []
    removed = []
    for line in text.split("\n"):
        directive = _DIRECTIVE.fullmatch(line)
        if not directive:
            if part in _UNSUNG or line.lstrip().startswith("#"):
                removed.append(sheet.Removal("metadata", line))
                continue
            if _ANNOTATION.sub("", line).strip():  # a bracket on its own may be a heading
                removed += [sheet.Removal("chords", note) for note in _ANNOTATION.findall(line)]
                line = _ANNOTATION.sub("", line)
            lines.append(line)
            chorus += [line] * (part == "chorus")
            continue
        name, value = directive[1].lower(), directive[2] or ""
        if edge := re.fullmatch(r"(s|e)(?:o([cvbtg])|(?:tart|nd)_of_(\w+))", name):
            part = (edge[3] or _SHORT[edge[2]]) if edge[1] == "s" else ""
            chorus = [] if part == "chorus" else chorus
            lines += ["", f"[{part.title()}]"] if part in ("chorus", "verse", "bridge") else [""]
        elif name == "chorus":
            lines += ["", "[Chorus]", *chorus, ""]
        elif name in ("c", "comment") and tags.BARE_HEADING.fullmatch(value.rstrip(":")):
            lines.append(f"[{value.rstrip(':')}]")
        else:
            title = title or (value if name in ("t", "title") else "")
            removed.append(sheet.Removal("metadata", line.strip()))
    song, rest = sheet.read("\n".join(lines), title)
    return sheet.Reading(song, (*removed, *rest))
