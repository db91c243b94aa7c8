"""How a result looks in a notebook."""

from collections.abc import Iterable, Sequence
from html import escape

from basketsql.screens.screen import Heading, Screen
from basketsql.text import one_line


def _element(tag: str, text: str, style: str = "") -> str:
    # Notebooks typeset whatever stands between two dollar signs of one element.
    safe = escape(text).replace("$", "<span>$</span>")
    return f'<{tag} style="{style}">{safe}</{tag}>' if style else f"<{tag}>{safe}</{tag}>"


def _row(tag: str, cells: Iterable[str], headings: Sequence[Heading]) -> str:
    aligned = (
        _element(tag, cell, f"text-align: {'right' if heading.is_number else 'left'}")
        for cell, heading in zip(cells, headings, strict=True)
    )
    return f"<tr>{''.join(aligned)}</tr>"


def as_html(summary: str, warnings: Iterable[str], screen: Screen) -> str:
    parts = [_element("p", summary, "font-weight: bold")]
    parts += [_element("p", f"warning: {one_line(warning)}") for warning in warnings]
    if screen.rows:
        head = _row("th", (heading.text for heading in screen.headings), screen.headings)
        body = "\n".join(_row("td", row, screen.headings) for row in screen.rows)
        parts.append(f"<table>\n<thead>{head}</thead>\n<tbody>\n{body}\n</tbody>\n</table>")
    parts += [_element("p", line) for line in screen.footer]
    # These classes tell MathJax 2 and 3 to leave the text alone.
    return "\n".join(['<div class="tex2jax_ignore mathjax_ignore">', *parts, "</div>"])
