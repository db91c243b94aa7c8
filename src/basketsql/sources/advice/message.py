"""The error of a command that lacks its columns, which ends with a command to paste."""

import os
import shlex
from collections.abc import Mapping, Sequence
from typing import Any

from basketsql.declarations import Command, Options
from basketsql.errors import InputError, without_passwords

# Options, as a Python call would give them.
Reading = dict[str, Any]


def listed(names: Sequence[str]) -> str:
    return ", ".join(" ".join(name[:40].split()) for name in names[:12] if name) + (
        f" and {len(names) - 12} more" if len(names) > 12 else ""
    )


def required(options: Options, *names: str) -> str:
    """Says which of these options is the first to be missing, if one is."""
    return next((f"{name} is required" for name in names if not options.given(name)), "")


def _flags(options: Mapping[str, Any]) -> list[str]:
    flags = []
    for name, given in options.items():
        flag = name.replace("_", "-")
        if isinstance(given, Mapping):
            given = [f"{item}={share}" for item, share in given.items()]
        for value in given if isinstance(given, list | tuple | set) else [given]:
            is_switch = isinstance(value, bool)
            flags += [f"--{'' if value else 'no-'}{flag}"] if is_switch else [f"--{flag}", str(value)]
    return flags


def _quoted(word: str) -> str:
    """SQL's own quotes read better inside double ones, where a shell leaves those alone."""
    return f'"{word}"' if "'" in word and not set(word) & set('"$`\\!') else shlex.quote(word)


def _written(command: Command, source: Any, db: Any, options: Mapping[str, Any]) -> str:
    """For the shell, unless only Python can name the source or the connection."""
    texts = {name: os.fspath(each) for name, each in (("source", source), ("db", db)) if _is_text(each)}
    if "source" in texts and (db is None or "db" in texts):
        return " ".join(
            map(_quoted, ["basketsql", command.name, texts.pop("source"), *_flags({**texts, **options})])
        )
    arguments = [repr(texts["source"]) if "source" in texts else "source"]
    arguments += [] if db is None else [f"db={texts['db']!r}" if "db" in texts else "db=db"]
    for name, value in options.items():
        arguments.append(f"{name}={value[0] if isinstance(value, list) and len(value) == 1 else value!r}")
    return f"basketsql.{command.name}({', '.join(arguments)})"


def _is_text(argument: Any) -> bool:
    return isinstance(argument, str | os.PathLike)


class MissingColumns(InputError):
    """`readings` has the options that may suit the source, likeliest first."""

    def __init__(self, message: str, readings: Sequence[Reading] = ()) -> None:
        super().__init__(message)
        self.readings = readings

    def with_command(self, command: Command, source: Any, db: Any, given: Mapping[str, Any]) -> InputError:
        given = {name: value for name, value in given.items() if value is not None}
        taken = command.options.declarations().keys() - set(command.unsuggested)
        idle = {name for names in command.options.parse(given).idle().values() for name in names}
        commands = []
        for reading in self.readings:
            found = {name: value for name, value in reading.items() if value not in (None, [])}
            options = {name: found[name] for name in found if name in taken and name not in idle} | given
            try:
                command.options.parse(options)
            except InputError:  # The command cannot read that layout, or not with the options given.
                continue
            if found.get("layout") == options.get("layout") or "layout" not in found:
                commands.append(_written(command, source, db, options))
        if not commands:
            return InputError(str(self))
        best, *others = dict.fromkeys(commands)
        doubt = (
            f"the values leave two readings open. One is `{others[0]}`; for the likelier, " if others else ""
        )
        secret = "with your own address in place of ***, " * (without_passwords(best) != best)
        return InputError(f"{self}; {doubt}{secret}try: {best}")
