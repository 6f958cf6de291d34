"""Text from a visitor's table, made safe for Markdown."""

import re

from forest_core.wording import isolated

_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")


def literal(text: object) -> str:
    """Markdown that shows exactly this text, on one line."""
    line = " ".join(str(text).split())
    return _PUNCTUATION.sub(r"\\\g<0>", line if "\N{FIRST STRONG ISOLATE}" in line else isolated(line))
