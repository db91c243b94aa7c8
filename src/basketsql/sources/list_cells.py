"""Text that spells a list, as pandas, JSON, R and PostgreSQL write one into a cell."""

from basketsql.errors import InputError
from basketsql.workspace import Sql, Workspace


def parsed(workspace: Workspace, rows: Sql, column: Sql) -> Sql | None:
    """The rows with that column as the list `listed`, if its cells spell lists."""
    if not workspace.dialect.parses_lists:
        return None
    if workspace.rows("lists/probes.first_cell", rows=rows, column=column) != [{"is_list": True}]:
        return None
    found = workspace.row("lists/probes.signs", rows=rows, column=column)
    if not found["are_lists"]:
        return None
    if found["unreadable"]:
        raise InputError(
            f"item: the cells hold lists, but {found['unreadable'][:60]!r} is not a plain list of items; "
            f"mend it, or leave its row out with where"
        )
    return workspace.table("lists/parsed", rows=rows, column=column)
