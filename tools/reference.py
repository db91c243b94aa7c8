"""Writes docs/reference.md from the commands, options and result tables that the code declares."""

import re
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from pathlib import Path

import click

from basketsql.cli.commands import commands
from basketsql.commands import every_command, named
from basketsql.declarations import RUNS, Declaration, Field, Options, OutputOptions, ResultTable

PAGE = Path(__file__).parent.parent / "docs" / "reference.md"

INTRODUCTION = """\
<!-- Written by `python -m tools.reference`. Edit the declarations in src/basketsql, not this page. -->

# Reference

Every [command](#commands), [option](#options) and [result column](#result-tables). If you are new to
basketsql, start with the [tutorial](tutorial.md)."""

COMMANDS = """\
## Commands

Each command is also a Python function of the same name, such as `basketsql.mine`. `SOURCE` is
[a table, a SELECT or a file](inputs.md). `NAME` is the name that `--into` gave a published result."""

OPTIONS = """\
## Options

Options are listed once, in the groups that `--help-all` shows. An option's Python name is also its key in a
[job file](nightly.md). A flag may be given only once, unless it is marked as repeatable. In
Python, a repeatable option takes a list, or a dict if its value has the form `KEY=VALUE`.

| value | what to write |
|---|---|
| `COLUMN` | a column's name; an option that reads the source also takes an SQL expression |
| `SQL` | a condition, as in a WHERE clause |
| `SHARE` | a number from 0 to 1, such as `0.07`, `7%` or `5/7` |
| `N` | a whole number; but "share of N" means a share of all baskets, or in `sequences` of all customers |
| `ITEM` | an item's value, or its label |"""

COMMAND_LINE_ONLY = (
    "These are for the command line and job files. Python functions do not take them, except that\n"
    "`basketsql.show` takes `show`, `order_by` and `limit`."
)

RESULTS = """\
## Result tables

`--into NAME` publishes a table such as `rules` under the name `NAME_rules`."""


def code(names: Iterable[str]) -> str:
    return ", ".join(f"`{name}`" for name in names)


def link(text: str, heading: str) -> str:
    anchor = re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")
    return f"[{text}](#{anchor})"


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    def line(cells: Sequence[str]) -> str:
        return "| " + " | ".join(cell.replace("|", r"\|") for cell in cells) + " |"

    return "\n".join([line(header), "|---" * len(header) + "|", *map(line, rows)])


def option_classes(parent: type[Options] = Options) -> Iterator[type[Options]]:
    for child in parent.__subclasses__():
        yield child
        yield from option_classes(child)


def group_class(heading: str) -> type[Options]:
    """A class's docstring is the heading of the options that it declares."""
    return next(each for each in option_classes() if each.__doc__ == heading)


def group_names(heading: str) -> list[str]:
    return group_class(heading).sections()[heading]


def group_heading(heading: str) -> str:
    return f"Options: {heading.lower()}"


def groups_of(command: click.Command) -> dict[str, list[str]]:
    """The options that a command takes, by heading, in the order of --help."""
    return dict(getattr(command, "sections", {}))


def group_link(heading: str, taken: Sequence[str]) -> str:
    text = link(heading, group_heading(heading))
    left_out = [name for name in group_names(heading) if name not in taken]
    if not left_out:
        return text
    return f"{text}, except {code(left_out)}" if len(left_out) < len(taken) else f"{text}: only {code(taken)}"


def command_section(name: str, command: click.Command) -> Iterator[str]:
    groups = groups_of(command)
    arguments = [each.human_readable_name for each in command.params if isinstance(each, click.Argument)]
    own = [
        each for each in command.params if isinstance(each, click.Option) and each.name in named(name).flags
    ]
    yield f"### basketsql {name}"
    yield f"`{' '.join(['basketsql', name, *arguments, '[OPTIONS]'])}`"
    yield named(name).about
    yield f"```console\nbasketsql {name} {named(name).example}\n```"
    yield table(
        ("flag", "Python", "value", "meaning"),
        ((code(each.opts), f"`{each.name}`", f"`{each.metavar}`", each.help or "") for each in own),
    )
    if groups:
        yield "It also takes these options:"
        yield "\n".join(f"- {group_link(*group)}" for group in groups.items())
    if lender := named(name).borrows_jobs_of:
        yield f"`--config` may name a job file of `{lender.name}`. Only what it says of the source is used."
    if made := [each for each in (*named(name).tables, *named(name).answers) if not each.picked_from]:
        yield f"It gives {', '.join(link(f'`{each.ending}`', table_heading(each)) for each in made)}."


def default_text(default: object) -> str:
    if default in (None, ()):
        return ""
    if isinstance(default, bool):
        return "on" if default else "off"
    if isinstance(default, Fraction):
        return str(float(default))
    return f"{default:,}" if isinstance(default, int) else f"`{default}`"


def option_row(name: str, declared: Declaration, flag: click.Parameter) -> tuple[str, ...]:
    value = "" if declared.shape == "flag" else f"`{declared.metavar}`"
    if flag.multiple:
        value += ", repeatable"
    flags = code([*flag.opts, *flag.secondary_opts])
    return flags, f"`{name}`", value, default_text(declared.default), declared.help


def group_section(heading: str) -> Iterator[str]:
    takers = {name: each for name, each in commands.commands.items() if heading in groups_of(each)}
    flags = {flag.name: flag for each in takers.values() for flag in each.params}
    declaring = group_class(heading)
    declarations = declaring.declarations()
    is_command_line_only = issubclass(declaring, OutputOptions)
    yield f"### {group_heading(heading)}"
    yield f"Used by {', '.join(link(f'`{name}`', f'basketsql {name}') for name in takers)}."
    if is_command_line_only:
        yield COMMAND_LINE_ONLY
    yield table(
        ("flag", "job file" if is_command_line_only else "Python", "value", "default", "meaning"),
        (option_row(name, declarations[name], flags[name]) for name in group_names(heading)),
    )


def table_heading(kind: ResultTable) -> str:
    return f"Table: {kind.ending}" + f" of {kind.command}" * (kind.mark != kind.ending)


def column_row(column: Field) -> tuple[str, str]:
    needs = (column.needs or "").replace(" and ", "` and `")
    return f"`{column.name}`", column.meaning + (f" Only with `{needs}`." if needs else "")


def table_section(kind: ResultTable, command: str) -> Iterator[str]:
    yield f"### {table_heading(kind)}"
    notes = [f"Made by `{command}`." if command else "Kept with every published result."]
    if kind.is_appended:
        notes.append(
            "Each run that publishes adds its rows. Any `by` columns follow `finished_at`, or come last."
        )
    elif kind.has_segments:
        notes.append("Any `by` columns come first.")
    if kind.keys:
        notes.append(
            f"The key comes first, under its own names: the columns of `{'`, or else `'.join(kind.keys)}`."
        )
    yield " ".join(notes)
    if kind.fields:
        yield table(("column", "meaning"), map(column_row, kind.fields))


def paragraphs() -> Iterator[str]:
    yield from (INTRODUCTION, COMMANDS)
    yield table(
        ("command", "what it does"),
        ((link(f"`{name}`", f"basketsql {name}"), named(name).about) for name in commands.commands),
    )
    for name, command in commands.commands.items():
        yield from command_section(name, command)
    yield OPTIONS
    for heading in dict.fromkeys(
        each for command in commands.commands.values() for each in groups_of(command)
    ):
        yield from group_section(heading)
    yield RESULTS
    for declared in every_command():
        for kind in (*declared.tables, *declared.answers):
            yield from () if kind.picked_from else table_section(kind, declared.name)
    yield from table_section(RUNS, "")


def page() -> str:
    return "\n\n".join(paragraphs()) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
