"""Words and code as a Jupyter notebook."""

import json
from collections.abc import Iterable
from typing import Any, NamedTuple


class Cell(NamedTuple):
    """Our own words, and code. A visitor's words only ever enter the code, as string literals."""

    words: str
    code: str


def as_notebook(cells: Iterable[Cell]) -> str:
    unrun: dict[str, Any] = {"execution_count": None, "outputs": []}
    parts = []
    for place, (words, code) in enumerate(cells):
        parts += [
            {"cell_type": "markdown", "id": f"words-{place}", "metadata": {}, "source": words},
            {"cell_type": "code", "id": f"code-{place}", "metadata": {}, "source": code} | unrun,
        ]
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    whole = {"cells": parts, "metadata": {"kernelspec": kernel}, "nbformat": 4, "nbformat_minor": 5}
    return json.dumps(whole, indent=1, ensure_ascii=False)
