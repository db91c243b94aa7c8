"""Prints the top of a result table for people."""

import sys

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from basketsql.screens import Screen


def print_screen(screen: Screen) -> None:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for heading in screen.headings:
        table.add_column(
            Text(heading.text),
            justify="right" if heading.is_number else "left",
            no_wrap=heading.is_number,
            overflow="fold",
        )
    for row in screen.rows:
        table.add_row(*map(Text, row))
    # In a pipe there is no width to fit, and a wrapped row would defeat grep.
    console = Console(width=None if sys.stdout.isatty() else 10_000, highlight=False)
    console.width = min(console.width, screen.width or console.width)
    if screen.rows:
        console.print(table)
        console.print()
    for line in screen.footer:
        console.print(Text(line))
