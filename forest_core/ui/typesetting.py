"""Markdown, LaTeX and Python as HTML. Any HTML in the text itself is escaped."""

import re
from collections.abc import Callable
from functools import cache, lru_cache
from inspect import getsource
from typing import Any
from xml.etree import ElementTree

from latex2mathml.converter import convert
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers.python import PythonLexer

_UNBROKEN = {f" {sign} ": f"\N{NO-BREAK SPACE}{sign}\N{NO-BREAK SPACE}" for sign in "±="}

# A closing bracket of a set size shrinks when it carries a power. A growing one does not.
_SIZED_BRACKET = re.compile(r"\\[bB]igg?([()])")
_GROWING = {"(": r"\left(", ")": r"\right)"}
_TIGHTER = {
    "<mrow><mo>&#x0002C;</mo></mrow>": "<mn>,</mn>",
    "<mo>&#x0002F;</mo>": '<mo lspace="0" rspace="0">/</mo>',
    "<mover>": '<mover accent="true">',
    '<mo stretchy="true">&#x000AF;': '<mo stretchy="false">&#x000AF;',
    "<mo>&#x0005E;": '<mo stretchy="false">&#x002C6;',
}


_OPENING, _CLOSING, _BREAKS = "([{", ")]}", "=≈≤≥+−"


@lru_cache(1024)
def mathml(latex: str) -> str:
    html = convert(_SIZED_BRACKET.sub(lambda found: _GROWING[found[1]], latex))
    for loose, tight in _TIGHTER.items():
        html = html.replace(loose, tight)
    return html


@lru_cache(1024)
def formula(latex: str) -> str:
    """Large, and term by term, since a browser breaks a line between formulas but never within one."""
    terms, depth, follows_sign = [""], 0, False
    for node in ElementTree.fromstring(re.sub(r' xmlns="[^"]*"', "", mathml(latex)))[0]:
        sign = (node.text or " ") if node.tag == "mo" else " "
        if sign in _BREAKS and not depth and terms[-1] and not follows_sign:
            terms.append("<mi></mi>")  # With no operand before it, a sign would lose its spacing.
        terms[-1] += ElementTree.tostring(node, "unicode", short_empty_elements=False)
        depth += sum((letter in _OPENING) - (letter in _CLOSING) for letter in "".join(node.itertext()))
        follows_sign = sign in _BREAKS
    maths = (f'<math displaystyle="true"><mrow>{term}</mrow></math>' for term in terms)
    return f"<span>{'<wbr>'.join(maths)}</span>"


_MARKDOWN = MarkdownIt("js-default").use(dollarmath_plugin, renderer=lambda latex, _: mathml(latex))


@lru_cache(1024)
def paragraphs(markdown: str) -> str:
    return _MARKDOWN.render(markdown)


def sentence(markdown: str) -> str:
    """With each number kept on one line with its name and its error."""
    for loose, tight in _UNBROKEN.items():
        markdown = markdown.replace(loose, tight)
    return _MARKDOWN.render(markdown)


@lru_cache(1024)
def phrase(markdown: str) -> str:
    return _MARKDOWN.renderInline(markdown)


@lru_cache(16)
def python(source: str) -> str:
    return highlight(source, PythonLexer(), HtmlFormatter(nowrap=True))


@cache
def functions(shown: tuple[Callable[..., Any], ...]) -> str:
    return python("\n\n".join(map(getsource, shown)))
