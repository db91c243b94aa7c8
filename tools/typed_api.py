"""Writes src/basketsql/__init__.pyi, the types that editors and mypy see, from the commands' declarations."""

import ast
import inspect
import re
from collections.abc import Iterator
from pathlib import Path

import basketsql
from basketsql.commands import every_command
from basketsql.declarations import Command, Declaration, Options, values

STUB = Path(__file__).parent.parent / "src" / "basketsql" / "__init__.pyi"
_START = f"""\
# Written by `python -m tools.typed_api`. Change the declarations and run it again.
# ruff: noqa
# fmt: off

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any, Literal, TypedDict, Unpack

from basketsql.declarations import values
from basketsql.errors import EngineError, Error, InputError, LimitError
from basketsql.runs import Result

__all__ = {basketsql.__all__}
"""


def _accepted(name: str, declared: Declaration) -> str:
    """An option takes whatever its parser says that it takes."""
    if isinstance(declared.parse, values.Choice):
        one = f"Literal{list(declared.parse.allowed)}"
    else:
        annotation = next(iter(inspect.signature(declared.parse).parameters.values())).annotation
        written = annotation if isinstance(annotation, str) else inspect.formatannotation(annotation)
        if written == "Any" or annotation is inspect.Parameter.empty:
            raise TypeError(f"annotate the parser of {name} with the values that a user may give it")
        one = re.sub(rf"\b({'|'.join(inspect.get_annotations(values))})\b", r"values.\1", written)
    return f"{one} | Iterable[{one}] | None" if declared.shape == "list" else f"{one} | None"


def _members(options: type[Options], names: list[str]) -> str:
    declared = options.declarations()
    return "".join(f"    {name}: {_accepted(name, declared[name])}\n" for name in names)


def keywords(options: type[Options]) -> Iterator[str]:
    """A TypedDict for each group that the options take whole, and last their own, which inherits those."""
    bases, own = [], dict.fromkeys(options.declarations())
    for group in options.__mro__[1:]:
        names = list(inspect.get_annotations(group))
        if names and own.keys() >= set(names) and not group.__name__.startswith("_"):
            bases.append(f"_{group.__name__}")
            own = {name: None for name in own if name not in names}
            yield f"class {bases[-1]}(TypedDict, total=False):\n{_members(group, names)}"
    name, body = options.__name__.replace("Options", "Keywords"), _members(options, list(own)) or "    pass\n"
    yield f"class _{name}({', '.join(bases) or 'TypedDict'}, total=False):\n{body}"


def _result_class(command: Command) -> str:
    # Each engine has its own kind of table, and a `db` that is text does not say which until the run.
    members = "".join(f"    {kind.name}: Any\n" for kind in command.tables if not kind.is_appended)
    return f"class {command.name.capitalize()}Result(Result):\n{members}"


def _function(command: Command) -> str:
    rest = f"**options: Unpack[_{command.options.__name__.replace('Options', 'Keywords')}]"
    if command.tables:
        signature = f"source: Any, *, db: Any = None, {rest}) -> {command.name.capitalize()}Result"
    else:
        body = ast.parse(inspect.getsource(command.module("run"))).body
        found = next(each for each in body if getattr(each, "name", None) == command.name)
        assert isinstance(found, ast.FunctionDef) and found.returns
        returned = ast.unparse(found.returns).replace("Result", "MineResult")
        signature = f"{ast.unparse(found.args).replace('**options: Any', rest)}) -> {returned}"
    return f'def {command.name}({signature}:\n    """{command.about}"""\n'


def stub() -> str:
    commands = every_command()
    typed = [each for each in commands if "Unpack" in _function(each)]
    classes = dict.fromkeys(text for each in typed for text in keywords(each.options))
    results = (_result_class(each) for each in commands if each.tables)
    return "\n".join([_START, *classes, *results, "".join(map(_function, commands))])


if __name__ == "__main__":
    STUB.write_text(stub(), encoding="utf-8")
