"""The command line's commands, made from the list of declarations."""

from functools import partial
from itertools import groupby
from typing import Any

import click

from basketsql.cli.flags import DeclaredCommand
from basketsql.commands import every_command
from basketsql.declarations import Command


class _Group(click.Group):
    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for job, declared in groupby(every_command(), key=lambda each: each.job):
            with formatter.section(job):
                formatter.write_dl([(f"{each.name:9}", each.about) for each in declared])


def _run(declared: Command, **flags: Any) -> None:
    # Imported only now, so that --help is instant.
    from basketsql.cli.running import run

    run(declared, flags)


commands = _Group(
    commands=[DeclaredCommand(each, partial(_run, each)) for each in every_command()],
    help="Association rule mining that runs inside the data warehouse.",
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
)
click.version_option(package_name="basketsql")(commands)
