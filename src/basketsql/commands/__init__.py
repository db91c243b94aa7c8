"""The list of commands. Each has a folder of its name here, in sql/commands/ and in tests/commands/."""

from importlib import import_module

from basketsql.declarations import Command

NAMES = (
    "mine",
    "compare",
    "related",
    "sequences",
    "recommend",
    "cluster",
    "classify",
    "predict",
    "show",
    "suggest",
    "baskets",
    "report",
    "sql",
    "install",
    "demo",
)


def named(name: str) -> Command:
    command: Command = import_module(f"{__name__}.{name}").COMMAND
    return command


def every_command() -> list[Command]:
    return list(map(named, NAMES))
