"""Users' own SQL. It is tokenised but never rewritten: the engine is the judge of its meaning."""

from dataclasses import dataclass
from itertools import pairwise

import sqlglot
from sqlglot import exp
from sqlglot.errors import SqlglotError
from sqlglot.tokenizer_core import Token, TokenType

from basketsql.errors import InputError
from basketsql.workspace.dialects import Dialect
from basketsql.workspace.fragments import Sql

_OPENING = {TokenType.L_PAREN, TokenType.L_BRACKET, TokenType.L_BRACE}
_CLOSING = {TokenType.R_PAREN, TokenType.R_BRACKET, TokenType.R_BRACE}
_QUERY_STARTS = {TokenType.SELECT, TokenType.FROM, TokenType.WITH, TokenType.VALUES}
_NEVER_A_FUNCTION = {TokenType.AND, TokenType.OR, TokenType.NOT, TokenType.IN, TokenType.L_PAREN}


@dataclass(frozen=True)
class Expression:
    sql: Sql
    # Its column's name, or its AS name.
    name: str | None = None
    # False where two evaluations might differ: it calls a function, or holds a subquery.
    is_repeatable: bool = True


def _tokens(text: str, dialect: Dialect, option: str) -> list[Token]:
    try:
        return sqlglot.tokenize(text, dialect.name)
    except SqlglotError:
        raise InputError(f"{option} has a quote or comment that is never closed: {text}") from None


def _enclosed(text: str, tokens: list[Token], option: str, *, commas: bool) -> Sql:
    """The text in brackets, once it is certain that nothing in it can reach outside them."""
    depth = 0
    for token in tokens:
        depth += (token.token_type in _OPENING) - (token.token_type in _CLOSING)
        if token.token_type == TokenType.SEMICOLON:
            raise InputError(f"{option} must not hold a second statement: {text}")
        if token.token_type == TokenType.COMMA and depth == 0 and not commas:
            raise InputError(f"{option} takes one column or expression at a time, not a list: {text}")
        if depth < 0:
            break
    if depth != 0 or not tokens:
        raise InputError(f"{option} is not one whole piece of SQL: {text}")
    # Cutting at the last token drops a trailing comment, which would swallow the bracket.
    return Sql(f"({text[: tokens[-1].end + 1]})")


def expression(text: str, dialect: Dialect, option: str) -> Expression:
    tokens = _tokens(text, dialect, option)
    name = None
    if len(tokens) > 2 and tokens[-2].token_type == TokenType.ALIAS:
        name, tokens = tokens[-1].text, tokens[:-2]
    calls = any(
        after.token_type == TokenType.L_PAREN and before.token_type not in _NEVER_A_FUNCTION
        for before, after in pairwise(tokens)
    )
    queries = any(token.token_type in _QUERY_STARTS for token in tokens)
    return Expression(_enclosed(text, tokens, option, commas=False), name, not (calls or queries))


def words(text: str, dialect: Dialect) -> set[str]:
    """Every word in a column option that could name a column, folded."""
    try:
        tokens = sqlglot.tokenize(text, dialect.name)
    except SqlglotError:
        tokens = []
    named = (token.text for token in tokens if token.token_type != TokenType.STRING)
    return {word.strip().casefold() for word in (text, *named)}


def functions(text: str, dialect: Dialect) -> set[str]:
    """The words that stand before a bracket, folded."""
    tokens = _tokens(text, dialect, "an option")
    return {name.text.casefold() for name, after in pairwise(tokens) if after.token_type == TokenType.L_PAREN}


def columns(text: str, dialect: Dialect) -> set[str]:
    """The columns that a column option reads, folded. The whole text may be a column's name."""
    try:
        read = [column.name for column in sqlglot.parse_one(text, dialect.name).find_all(exp.Column)]
    except SqlglotError:
        return words(text, dialect)
    return {name.strip().casefold() for name in (text, *read)}


def is_query(text: str, dialect: Dialect) -> bool:
    try:
        tokens = sqlglot.tokenize(text, dialect.name)
    except SqlglotError:
        return text.lower().startswith("select ")
    return len(tokens) > 1 and tokens[0].token_type in {*_QUERY_STARTS, TokenType.L_PAREN}


def query(text: str, dialect: Dialect) -> Sql:
    tokens = _tokens(text, dialect, "source")
    if tokens[-1].token_type == TokenType.SEMICOLON:
        tokens.pop()
    return _enclosed(text, tokens, "source", commas=True)


def name_parts(text: str) -> list[str]:
    """Split `mart.sales` or `"my.mart"."Order Lines"` at the dots outside double quotes."""
    parts, quoted = [""], False
    for index, piece in enumerate(text.split('"')):
        if quoted:
            parts[-1] += piece
        elif not piece and 0 < index < text.count('"'):
            parts[-1] += '"'
        else:
            first, *rest = piece.split(".")
            parts[-1] += first
            parts += rest
        quoted = not quoted
    return parts if quoted else text.split(".")
