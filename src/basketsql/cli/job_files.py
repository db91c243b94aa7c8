"""Merges the flags over a job file."""

import tomllib
from collections.abc import Mapping, Set
from pathlib import Path
from typing import Any

from basketsql.commands import every_command
from basketsql.declarations import Command
from basketsql.errors import InputError, nearest

# Two commands would write over each other's.
_NEVER_SHARED = ("into", "summary", "output")


def _keys(command: Command) -> set[str]:
    return {"source", *command.flags, *command.options.declarations(), *command.output.declarations()} - {
        "config"
    }


def _checked(written: Mapping[str, Any], known: Set[str], place: str) -> dict[str, Any]:
    for key in written:
        name = key.replace("-", "_")
        if name != key and name in written:
            raise InputError(f"{place}: {key} is given twice, with - and with _")
        if name not in known:
            raise InputError(f"{place}: there is no option {name!r}{nearest(name, known)}")
    return {key.replace("-", "_"): value for key, value in written.items()}


def _job(name: str, command: Command) -> dict[str, Any]:
    try:
        written = tomllib.loads(Path(name).read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise InputError(f"config {name} cannot be read: {error.strerror}") from None
    except ValueError as error:
        raise InputError(f"config {name} is not TOML in UTF-8: {error}") from None
    keys = {each.name: _keys(each) for each in every_command() if each.tables}
    tables = {
        key: _checked(written.pop(key), keys[key], f"config {name}, [{key}]")
        for key in keys
        if isinstance(written.get(key), dict)
    }
    shared = _checked(written, set().union(*keys.values()), f"config {name}")
    for key in shared.keys() & _NEVER_SHARED if tables else ():
        raise InputError(f"config {name}: {key} must stand in a command's table, such as [{min(tables)}]")
    taken = keys[command.name]
    lender = command.borrows_jobs_of
    own = command.options.declarations().keys()
    if lender and (tables or not shared.keys() & (own - keys[lender.name])):
        # It is another command's job, whose own tables and files must stay as they are.
        taken = {"source", "db", *own} - {"into"}
    return {key: value for key, value in shared.items() if key in taken} | tables.get(command.name, {})


def settings_from(command: Command, flags: dict[str, Any]) -> dict[str, Any]:
    job = _job(flags["config"], command) if flags.get("config") else {}
    return job | {name: value for name, value in flags.items() if value is not None and value != ()}
