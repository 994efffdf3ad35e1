"""Text that stays text in a spreadsheet."""

import re
from typing import Any

# A spreadsheet that expects other delimiters starts new cells in the middle of ours.
_FORMULA = re.compile(r"(^|[;\t\r\n])(?=[\s\"]*[=+\-@]|')")
_GUARD = re.compile(r"(^|[;\t\r\n])'")


def guard(cell: Any) -> Any:
    """An apostrophe before whatever could be read as a formula, or as that apostrophe.

    >>> guard("=1+1"), guard("a;-b"), guard(-1), unguard(guard("'cause"))
    ("'=1+1", "a;'-b", -1, "'cause")
    """
    return _FORMULA.sub(r"\1'", cell) if isinstance(cell, str) else cell


def unguard(cell: str) -> str:
    return _GUARD.sub(r"\1", cell) if "'" in cell else cell
