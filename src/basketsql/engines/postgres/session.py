"""Runs statements on a PostgreSQL connection, and leaves it as it was.

A setting never outlasts its transaction, since a pooler may give the server's session to someone else.
"""

import re
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from typing import Any
from urllib.parse import unquote

import psycopg
from psycopg.conninfo import conninfo_to_dict, timeout_from_conninfo
from psycopg.pq import TransactionStatus
from psycopg.rows import tuple_row

from basketsql.errors import EngineError, Error, InputError

# The first version with bit_count.
_OLDEST = 14
# Any name or value can then cross the connection. It changes the meaning of nothing.
ENCODING = {"client_encoding": "UTF8"}
# Values become text in labels and rule_id, and types in our own SQL. Neither may follow a session's taste.
SPELLING = {
    "DateStyle": "ISO",
    "IntervalStyle": "postgres",
    "extra_float_digits": "1",
    "bytea_output": "hex",
    "quote_all_identifiers": "off",
}
PLAIN = ENCODING | SPELLING
_SET = """
    SELECT name, current_setting(name), set_config(name, value, true)
    FROM unnest(%s::text[], %s::text[]) AS given (name, value)
"""
_ADVICE = {"25006": "mining needs temporary tables, as does the first read of a result's table"}


def _translated(error: psycopg.Error) -> Error:
    parts = [
        error.diag.message_primary or str(error),
        error.diag.message_detail,
        _ADVICE.get(error.sqlstate or ""),
    ]
    message = re.sub(r"\s+", " ", "; ".join(filter(None, parts))).strip()
    # Bad data, syntax, names or rights; and a view that depends on a column that is to go.
    is_input = (error.sqlstate or "")[:2] in ("0A", "21", "22", "25", "2B", "3F", "42", "P0")
    # The driver's own refusals, such as of a date that Python cannot hold, have no code.
    return InputError(message) if is_input or isinstance(error, psycopg.DataError) else EngineError(message)


def _fault_in(url: str) -> str:
    """What is wrong with a URL. libpq's own message would quote it, password and all."""
    # All before the last @, and all after password=, may be part of a badly encoded password.
    public = url.partition("password=")[0][url.rfind("@") + 1 :]
    for parameter in filter(None, public.partition("?")[2].split("&")):
        try:
            timeout_from_conninfo(conninfo_to_dict(f"postgresql://?{parameter}"))
        except psycopg.ProgrammingError:
            return f"PostgreSQL's client does not accept its parameter {parameter.partition('=')[0]!r}"
    return "percent-encode signs in its password, and check the parameters after it"


def connect(url: str) -> "psycopg.Connection[Any]":
    try:
        return psycopg.connect(
            url, autocommit=True, fallback_application_name="basketsql", client_encoding="utf8"
        )
    except psycopg.ProgrammingError:
        raise InputError(f"db is not a valid PostgreSQL URL; {_fault_in(url)}") from None
    except psycopg.Error as error:
        message = re.sub(r"\s+", " ", str(error))
        # A password with a bare @ or / is misread as part of the host or database, which are quoted.
        for secret in re.findall(r"://[^:/]*:(.*)@", url) + re.findall(r"password=([^&]*)", url):
            for piece in filter(None, {secret, unquote(secret), *re.split(r"[@/:?]", secret)}):
                message = re.sub(rf"(?<!\w){re.escape(piece)}(?!\w)", "***", message)
        raise EngineError(message) from None


class Session:
    def __init__(self, connection: "psycopg.Connection[Any]") -> None:
        if not isinstance(connection, psycopg.Connection):
            raise InputError(f"db must be a psycopg Connection, not {type(connection).__name__}")
        if connection.closed:
            raise EngineError("the connection is closed")
        if connection.info.server_version < _OLDEST * 10_000:
            version = connection.info.parameter_status("server_version")
            raise InputError(
                f"basketsql needs PostgreSQL {_OLDEST} or later, and this server says that it is {version}"
                + (", as Redshift does, which is not supported" if version == "8.0.2" else "")
            )
        self.connection = connection
        self._pin: ExitStack | None = None
        self._depth = 0
        self.is_publishing = False
        with self.block(ENCODING):
            process = self._execute("SELECT pg_backend_pid()").fetchall()[0][0]
            theirs = self._set(SPELLING)
        # A pooler makes up the process number that it tells its client.
        self.is_pooled: bool = process != connection.info.backend_pid
        # Whether the user's SQL means the same under our settings.
        self.is_plain = all(theirs[name].partition(",")[0] == ours for name, ours in SPELLING.items())

    @property
    def in_transaction(self) -> bool:
        """Whether one is open, other than that which only holds a pooled session."""
        is_idle = self.connection.info.transaction_status == TransactionStatus.IDLE
        return self._depth > 0 or not (is_idle or self._pin)

    def cursor(self) -> "psycopg.Cursor[Any]":
        return psycopg.Cursor(self.connection, row_factory=tuple_row)

    def _execute(self, statement: str, *parameters: Any, binary: bool = False) -> "psycopg.Cursor[Any]":
        # On Ctrl-C, psycopg cancels the statement on the server.
        return self.cursor().execute(statement, parameters or None, prepare=False, binary=binary)

    def _set(self, settings: Mapping[str, str]) -> dict[str, str]:
        """Change settings until the transaction ends, and return what they were."""
        rows = self._execute(_SET, list(settings), list(settings.values())).fetchall()
        return {name: before for name, before, _ in rows}

    @contextmanager
    def _chained(self) -> Iterator[None]:
        """A transaction that is followed at once by another, so a pooler sees no gap."""
        try:
            yield
            # A COMMIT that fails would not chain.
            self._execute("SET CONSTRAINTS ALL IMMEDIATE; COMMIT AND CHAIN")
        except BaseException:
            with suppress(psycopg.Error):
                self._execute("ROLLBACK AND CHAIN")
            raise

    @contextmanager
    def block(self, settings: Mapping[str, str], isolation: str = "READ COMMITTED") -> Iterator[None]:
        """A transaction, or a savepoint in an open one, which a failure therefore leaves usable."""
        if self.connection.info.transaction_status == TransactionStatus.INERROR:
            raise InputError("your open transaction is aborted: roll it back")
        is_inner = self.in_transaction
        self._depth += 1
        try:
            with self._chained() if self._pin and not is_inner else self.connection.transaction():
                if not is_inner:
                    self._execute(f"SET TRANSACTION ISOLATION LEVEL {isolation}")
                before = self._set(settings)
                yield
                if is_inner:
                    self._set(before)
        except psycopg.Error as error:
            raise _translated(error) from None
        finally:
            self._depth -= 1

    def run(self, statement: str, *parameters: Any, settings: Mapping[str, str] = PLAIN) -> int:
        """Run a statement, and return the number of rows that it wrote."""
        with self.block(settings):
            return self._execute(statement, *parameters).rowcount

    def rows(self, select: str, *parameters: Any) -> list[tuple[Any, ...]]:
        with self.block(PLAIN):
            return self._execute(select, *parameters).fetchall()

    def value(self, select: str, *parameters: Any) -> Any:
        return self.rows(select, *parameters)[0][0]

    def table(
        self, select: str, settings: Mapping[str, str] = PLAIN
    ) -> tuple[list[str], list[tuple[Any, ...]]]:
        """A SELECT's column names and rows."""
        with self.block(settings):
            cursor = self._execute(select)
            return [each.name for each in cursor.description or ()], cursor.fetchall()

    def fields(self, select: str) -> list[tuple[str, int, int]]:
        """Each column's name, type and type modifier."""
        with self.block(PLAIN):
            # Asking for binary uses the protocol in which the server refuses a second statement.
            result = self._execute(f"SELECT * FROM (\n{select}\n) AS described LIMIT 0", binary=True).pgresult
        assert result is not None
        return [
            ((result.fname(n) or b"").decode(), result.ftype(n), result.fmod(n))
            for n in range(result.nfields)
        ]

    def pin(self) -> None:
        """Keep one of a pooler's sessions, by keeping a transaction open.

        If this process dies meanwhile, the pooler closes that session, and its temporary tables go with it.
        """
        if self.is_pooled and not (self._pin or self.in_transaction):
            pin = ExitStack()
            try:
                pin.enter_context(self.connection.transaction())
            except psycopg.Error as error:
                raise _translated(error) from None
            self._pin = pin

    def unpin(self) -> None:
        pin, self._pin = self._pin, None
        if pin:
            with suppress(psycopg.Error):
                pin.close()
