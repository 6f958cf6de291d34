"""Pieces of the sentences in notes and messages. All are plain text, for the caller to escape."""

from collections.abc import Collection, Iterable
from os.path import commonprefix
from unicodedata import bidirectional

LONGEST_QUOTE = 40
LONGEST_LIST = 6


def quoted(text: object) -> str:
    words = " ".join(str(text)[: 10 * LONGEST_QUOTE].split())
    return f"“{isolated(shortened(words, LONGEST_QUOTE))}”"


def shortened(text: str, longest: int, among: Collection[str] = ()) -> str:
    """Cut to length, keeping what tells it from the others `among` its kind, or else both of its ends."""
    if len(text) <= longest:
        return text
    if not among:
        return f"{text[: longest // 2]}…{text[len(text) - (longest - 1) // 2 :]}"
    kept = text[: longest - 1]
    alike = {text, *(other for other in among if other.startswith(kept))}
    if len(alike) == 1 or longest < 4:
        return f"{kept}…"
    shared = min(len(text) - 1, len(commonprefix(list(alike))))  # noqa: RUF071 (these are no paths)
    start = max(shared - longest // 3, text.rfind(" ", 0, shared) + 1)
    return "…" + shortened(text[start:], longest - 1, [other[start:] for other in alike]).lstrip("…")


def isolated(text: str) -> str:
    """Right-to-left text would otherwise drag the numbers and signs beside it into its own order."""
    is_right_to_left = not text.isascii() and not {"R", "AL"}.isdisjoint(map(bidirectional, text))
    return f"\N{FIRST STRONG ISOLATE}{text}\N{POP DIRECTIONAL ISOLATE}" if is_right_to_left else text


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}" + ("" if number == 1 else "s")


def joined(phrases: Iterable[str], most: int = LONGEST_LIST) -> str:
    """'a, b and c', cut short after the first few."""
    parts = list(phrases)
    if len(parts) > most + 1:
        parts[most:] = [f"{len(parts) - most:,} more"]
    return " and ".join(filter(None, [", ".join(parts[:-1]), *parts[-1:]]))


def listed(names: Iterable[object]) -> str:
    return joined(map(quoted, names))


def unique_names(names: Iterable[str]) -> list[str]:
    """Number the repeats: x, x (2), x (3). A name that is unique already never changes."""
    wanted = list(names)
    taken, seen, result = set(wanted), set(), []
    for name in wanted:
        unique, copy = name, 1
        while name in seen and unique in taken:
            copy += 1
            unique = f"{name} ({copy})"
        seen.add(name)
        taken.add(unique)
        result.append(unique)
    return result
