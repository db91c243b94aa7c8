"""Merges the flags over a job file."""

import tomllib
from pathlib import Path
from typing import Any

from basketsql.declarations import Command
from basketsql.errors import InputError, nearest


def _job_file(name: str, known: set[str]) -> dict[str, Any]:
    try:
        written = tomllib.loads(Path(name).read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise InputError(f"config {name} cannot be read: {error.strerror}") from None
    except ValueError as error:
        raise InputError(f"config {name} is not TOML in UTF-8: {error}") from None
    settings = {key.replace("-", "_"): value for key, value in written.items()}
    for key in written:
        if "-" in key and key.replace("-", "_") in written:
            raise InputError(f"config {name}: {key} is given twice, with - and with _")
    for key in settings:
        if key not in known:
            raise InputError(f"config {name}: there is no option {key!r}{nearest(key, known)}")
    return settings


def settings_from(command: Command, flags: dict[str, Any]) -> dict[str, Any]:
    lent = command.borrows_jobs_of.options.declarations() if command.borrows_jobs_of else {}
    job = _job_file(flags["config"], {*flags, *lent} - {"config"}) if flags.get("config") else {}
    own = command.options.declarations().keys()
    if lent and not job.keys() & (own - lent.keys()):
        # It is the other command's job, whose own tables and files must stay as they are.
        job = {name: value for name, value in job.items() if name in {"source", "db", *own} - {"into"}}
    return job | {name: value for name, value in flags.items() if value is not None and value != ()}
