"""Bytes in and text out, within stated limits."""

import re
import sys
from pathlib import Path

from charset_normalizer import from_bytes

from lyrics_lab.errors import InputError

MAX_BYTES = 5_000_000
MAX_LINE_WORDS = 60
MAX_LINE_CHARACTERS = 500


def describe(path: str | Path) -> str:
    """How a message names a file."""
    return "standard input" if str(path) == "-" else str(path)


def read_bytes(path: str | Path, limit: int = MAX_BYTES) -> bytes:
    """A file's content, or standard input's for "-". Reading stops at `limit` bytes."""
    name = describe(path)
    try:
        if str(path) == "-":
            content = sys.stdin.buffer.read(limit + 1)
        else:
            with Path(path).expanduser().open("rb") as file:
                content = file.read(limit + 1)
    except IsADirectoryError:
        raise InputError(f"{name} is a folder, not a file.") from None
    except OSError as error:
        raise InputError(f"Cannot read {name}: {error.strerror}.") from None
    if len(content) > limit:
        raise InputError(f"{name} is too large: the limit is {limit / 1e6:g} MB.")
    return content


def plain_line_ends(text: str) -> str:
    return re.sub("\r{1,2}\n|\r", "\n", text)


def decode(content: bytes, name: str) -> str:
    """UTF-8, UTF-16 or Windows-1250 as text with plain line ends."""
    match = from_bytes(content, cp_isolation=["utf_8", "utf_16", "cp1250"], threshold=1).best()
    text = str(match)
    if match is None or re.search("[\0-\x06\x0e-\x19]", text):
        raise InputError(f"{name} is binary, not text in UTF-8, UTF-16 or Windows-1250.")
    if not text.strip():
        raise InputError(f"{name} is empty.")
    return plain_line_ends(text)


def read_text(path: str | Path, limit: int = MAX_BYTES) -> str:
    """The text of a file, or of standard input for "-"."""
    return decode(read_bytes(path, limit), describe(path))


def check_line(text: str, where: str) -> None:
    """Refuse a line that is too long to be sung; `where` opens the message."""
    for size, limit, unit in (
        (len(text.split()), MAX_LINE_WORDS, "words"),
        (len(text), MAX_LINE_CHARACTERS, "characters"),
    ):
        if size > limit:
            raise InputError(
                f"{where} is too long: it has {size} {unit}, and the limit is {limit}. "
                "Put each sung line on a line of its own."
            )
