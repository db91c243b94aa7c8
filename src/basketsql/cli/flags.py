"""Makes flags from option declarations, and merges them over a job file."""

import tomllib
from collections import Counter
from collections.abc import Iterable, Sequence
from fractions import Fraction
from pathlib import Path
from typing import Any

import click

from basketsql.errors import InputError, nearest
from basketsql.options.fields import Declaration, Options


def _flag(name: str, declared: Declaration) -> click.Option:
    spelt = name.replace("_", "-")
    if declared.shape == "flag":
        return click.Option([f"--{spelt}/--no-{spelt}", name], default=None, help=declared.help)
    default = declared.default
    notes = ["repeatable"] if declared.shape != "one" else []
    if default not in (None, ()):
        notes.append(f"default: {float(default) if isinstance(default, Fraction) else default}")
    help = declared.help + "".join(f"  [{note}]" for note in notes)
    return click.Option(
        [f"--{spelt}", name], metavar=declared.metavar, multiple=declared.shape != "one", help=help
    )


class DeclaredCommand(click.Command):
    """A command whose flags come from option classes, and whose help has a section for each."""

    def __init__(self, *arguments: Any, options: Sequence[type[Options]] = (), **settings: Any) -> None:
        super().__init__(*arguments, **settings)
        self._sections = {heading: names for each in options for heading, names in each.sections().items()}
        self.params += [_flag(*declared) for each in options for declared in each.declarations().items()]

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """click would silently keep the last of a flag's values."""
        for flag, times in Counter(self.make_parser(ctx).parse_args(list(args))[2]).items():
            if times > 1 and isinstance(flag, click.Option) and not (flag.multiple or flag.is_flag):
                advice = "; for items in several columns, use --layout columns" * (flag.name == "item")
                raise InputError(f"{flag.opts[0]} takes one value, but is given {times} times{advice}")
        return super().parse_args(ctx, args)

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        records = {
            each.name: record for each in self.get_params(ctx) if (record := each.get_help_record(ctx))
        }
        sections = {
            heading: [records.pop(name) for name in names] for heading, names in self._sections.items()
        }
        # Where the data is comes first, and the rest as declared.
        for heading in ("Options", *sorted(sections, key=lambda heading: not heading.startswith("Source"))):
            with formatter.section(heading):
                formatter.write_dl(sections.get(heading) or list(records.values()))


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


def job_file(flags: dict[str, Any], also_known: Iterable[str] = ()) -> dict[str, Any]:
    known = {*flags, *also_known} - {"config"}
    return _job_file(flags["config"], known) if flags.get("config") else {}


def settings_from(flags: dict[str, Any], job: dict[str, Any] | None = None) -> dict[str, Any]:
    """What was given: the job file's settings, with the flags over them."""
    job = job_file(flags) if job is None else job
    return job | {name: value for name, value in flags.items() if value is not None and value != ()}


def take(settings: dict[str, Any], options: type[Options]) -> dict[str, Any]:
    return {name: settings.pop(name) for name in options.declarations() if name in settings}
