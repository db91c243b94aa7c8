"""Renders the templates in sql/, so that a forgotten quote raises instead of reaching the engine."""

import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from copy import copy
from functools import cache
from pathlib import Path
from types import SimpleNamespace
from typing import Any, Self
from zlib import crc32

import jinja2
from jinja2 import Environment, FileSystemLoader, StrictUndefined, nodes
from jinja2.bccache import Bucket, FileSystemBytecodeCache
from jinja2.compiler import CodeGenerator, Frame
from jinja2.ext import Extension
from jinja2.lexer import Token, TokenStream

from basketsql.workspace.dialects import Dialect
from basketsql.workspace.fragments import Sql, printable
from basketsql.workspace.resources import ROOT

# A step is named by its path below one of these folders of sql/, as in "related/scores".
FOLDERS = ("", "core", "sources", "commands")
# The files of sql/lib/ whose macros every template reaches as m.name().
_SHARED = ("columns", "numbers", "text", "parts", "itemsets")


class _OwnStringsAreSql(Extension):
    """A string written in a template is ours, so it may be printed: 'x' becomes sql('x')."""

    def filter_stream(self, stream: TokenStream) -> Iterator[Token]:
        for token in stream:
            if token.type == "string":
                yield Token(token.lineno, "name", "sql")
                yield Token(token.lineno, "lparen", "(")
                yield token
                yield Token(token.lineno, "rparen", ")")
            else:
                yield token


class _JoinsSql(CodeGenerator):
    """Makes a name that is built with ~, such as "item_" ~ k, printable."""

    def visit_Concat(self, node: nodes.Concat, frame: Frame) -> None:
        self.write("environment.filters['joined']((")
        for part in node.nodes:
            self.visit(part, frame)
            self.write(", ")
        self.write("), context.resolve('sql')())")


class _SqlEnvironment(Environment):
    code_generator_class = _JoinsSql
    # Makes what a macro returns printable in its turn.
    concat = staticmethod(lambda parts: Sql("".join(parts)))


class _Compiled(FileSystemBytecodeCache):
    """Compiling would be half of a small run. A read-only install goes without, as for Python's bytecode."""

    def __init__(self, dialect: Dialect) -> None:
        compiler = crc32(Path(__file__).read_bytes() + jinja2.__version__.encode())
        name = f"{sys.implementation.cache_tag}-{dialect.name}-{compiler:x}-%s"
        super().__init__(str(ROOT / "sql" / "__pycache__"), name)

    def dump_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):
            Path(self.directory).mkdir(exist_ok=True)
            super().dump_bytecode(bucket)


def _joined(parts: Iterable[Any], separator: Sql = Sql(", ")) -> Sql:  # noqa: B008
    return Sql(printable(separator).join(map(printable, parts)))


def _each(parts: Iterable[Any], pattern: Sql) -> list[Sql]:
    return [pattern.fill(part) for part in parts]


def _macros(environment: Environment, files: Iterable[str]) -> dict[str, Any]:
    """What these files define."""
    return {
        name: value
        for file in files
        for name, value in vars(environment.get_template(f"{file}.sql").module).items()
        if not name.startswith("_")
    }


@cache
def _environment(dialect: Dialect) -> Environment:
    environment = _SqlEnvironment(
        loader=FileSystemLoader([ROOT / "sql" / folder for folder in FOLDERS]),
        undefined=StrictUndefined,
        finalize=printable,
        extensions=[_OwnStringsAreSql],
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        bytecode_cache=_Compiled(dialect),
    )
    environment.filters.update(
        indented=Sql.indented,
        joined=_joined,
        each=_each,
        literal=dialect.literal,
        identifier=dialect.identifier,
    )
    spellings, shared = SimpleNamespace(), SimpleNamespace()
    environment.globals.update(sql=Sql, d=spellings, m=shared)
    own, duckdb = (_macros(environment, [f"lib/dialects/{name}"]) for name in (dialect.name, "duckdb"))
    # A spelling that an engine neither gives nor says that it shares is an error.
    vars(spellings).update({name: duckdb[name] for name in own.get("AS_IN_DUCKDB", ())} | own)
    vars(shared).update(_macros(environment, (f"lib/{name}" for name in _SHARED)))
    return environment


class Renderer:
    """A step is a file, as in "coding/codes", or a macro in one, as in "levels/probes.parents"."""

    def __init__(self, dialect: Dialect) -> None:
        self.dialect = dialect
        self.known: dict[str, Any] = {}

    def knowing(self, **known: Any) -> Self:
        """The same, but a step that reads one of these names gets it without being handed it."""
        other = copy(self)
        other.known = self.known | known
        return other

    def render(self, step: str, /, **parameters: Any) -> Sql:
        file, _, name = step.partition(".")
        template = _environment(self.dialect).get_template(f"{file}.sql")
        if not name:
            return Sql(template.render(self.known | parameters).strip())
        macro = getattr(template.module, name)
        known = {each: self.known[each] for each in macro.arguments if each in self.known}
        return Sql(macro(**known | parameters).strip())

    def subquery(self, step: str, /, **parameters: Any) -> Sql:
        """A step in brackets, to be read inside a later one."""
        return self.render(step, **parameters).bracketed()


def short_name(step: str) -> str:
    """What a step's table is called: "apriori/3_candidates" makes candidates."""
    return re.split(r"[/.]", step)[-1].lstrip("0123456789_")
