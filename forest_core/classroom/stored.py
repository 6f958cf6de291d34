"""What the stored formats share: a JSON object that names its format and its version."""

import json
from typing import Any, TypeVar

from forest_core.errors import InputError

Kind = TypeVar("Kind")

VERSIONS = {"lecture": 2, "record": 1}
"""The latest of each. Every earlier one still opens."""
MOST_BYTES = 500_000
_NOUNS = {"forest-lab lecture": "lecture", "forest-lab record": "record"}
_KINDS = {str: "text", bool: "true or false", list: "a list", dict: "an object"}


def written(noun: str, content: dict[str, Any]) -> str:
    heading = {"format": f"forest-lab {noun}", "version": VERSIONS[noun]}
    return json.dumps(heading | content, ensure_ascii=False, indent=1) + "\n"


def opened(noun: str, file: str | bytes) -> dict[str, Any]:
    if len(file) > MOST_BYTES:
        raise InputError(f"This file is too large to be a {noun}: the limit is {MOST_BYTES // 1000} KB.")
    if not file.strip():
        raise InputError("This file is empty.")
    try:
        content = json.loads(file.removeprefix("\ufeff") if isinstance(file, str) else file)
    except json.JSONDecodeError as error:
        if "forest-lab" in error.doc:
            raise InputError(f"This file is damaged or cut short at line {error.lineno}.") from None
        content = None
    except UnicodeDecodeError as error:
        if b"forest-lab" in error.object:
            raise InputError("This file is not UTF-8 text. Save it again with that encoding.") from None
        content = None
    except (ValueError, RecursionError):
        content = None
    found = _NOUNS.get(str(content.get("format"))) if isinstance(content, dict) else None
    if found != noun:
        raise InputError(
            f"This is a {found}, not a {noun}." if found else f"This is not a Forest Lab {noun}."
        )
    if content.get("version") not in range(1, VERSIONS[noun] + 1):
        raise InputError(f"This {noun} is of an unknown version. It may need a later Forest Lab.")
    return content


def field(owner: Any, key: str, kind: type[Kind], default: Kind | None = None) -> Kind:
    value = owner.get(key, default) if isinstance(owner, dict) else None
    if not isinstance(value, kind):
        raise InputError(f'This file is damaged: "{key}" should be {_KINDS[kind]}.')
    # Half an emoji is valid JSON, but cannot be saved again.
    return value.encode(errors="replace").decode() if isinstance(value, str) else value  # type: ignore[return-value]
