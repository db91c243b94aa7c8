"""Keeps a result's temporary tables on the client, since a pooler's session must be given back bare."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from typing import IO

from basketsql.engines.postgres.session import PLAIN, Session
from basketsql.errors import EngineError

_CHUNK_BYTES = 2**20
_DEFINITION = """
    SELECT string_agg(
        format('%%I %%s', attname, format_type(atttypid, atttypmod))
            || coalesce(' COLLATE ' || nullif(attcollation, 0)::regcollation, ''),
        ', ' ORDER BY attnum
    )
    FROM pg_attribute WHERE attrelid = %s::regclass AND attnum > 0
"""


class Parking:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._tables: dict[str, tuple[str, IO[bytes]]] = {}

    def park(self, name: str) -> None:
        session = self._session
        definition = session.value(_DEFINITION, f"pg_temp.{name}")
        try:
            # It has no name, so not even a killed process leaves it behind.
            file = tempfile.TemporaryFile()  # noqa: SIM115
            self._tables[name] = definition, file
            with (
                session.block(PLAIN),
                session.cursor().copy(f"COPY pg_temp.{name} TO STDOUT (FORMAT binary)") as copy,
            ):
                file.writelines(copy)
            file.flush()
        except OSError as error:
            raise EngineError(f"the result could not be kept in a temporary file: {error.strerror}") from None

    def forget(self, name: str) -> bool:
        """Whether it was parked."""
        parked = self._tables.pop(name, None)
        if parked:
            parked[1].close()
        return parked is not None

    @contextmanager
    def restored(self, select: str, *, with_rows: bool = True) -> Iterator[None]:
        """The tables that a SELECT reads are back on the server, for one transaction."""
        session = self._session
        needed = {name: parked for name, parked in self._tables.items() if name in select}
        with session.block(PLAIN) if needed else nullcontext():
            for name, (definition, file) in needed.items():
                session.run(f"CREATE TEMPORARY TABLE {name} ({definition})")
                if with_rows:
                    file.seek(0)
                    with session.cursor().copy(f"COPY pg_temp.{name} FROM STDIN (FORMAT binary)") as copy:
                        while chunk := file.read(_CHUNK_BYTES):
                            copy.write(chunk)
            yield
            for name in needed:
                session.run(f"DROP TABLE pg_temp.{name}")
