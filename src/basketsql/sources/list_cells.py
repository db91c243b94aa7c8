"""Text that spells a list, as pandas, JSON, R and PostgreSQL write one into a cell."""

from basketsql.errors import InputError
from basketsql.runs.workspace import Workspace
from basketsql.sqlgen.fragments import Sql


def parsed(workspace: Workspace, rows: Sql, column: Sql) -> Sql | None:
    """The rows with that column as the list `listed`, if its cells spell lists."""
    if workspace.dialect.name != "duckdb":
        return None
    if workspace.rows("baskets/first_cell", rows=rows, column=column) != [{"is_list": True}]:
        return None
    found = workspace.row("baskets/list_cell_signs", rows=rows, column=column)
    if not found["are_lists"]:
        return None
    if found["unreadable"]:
        raise InputError(
            f"item: the cells hold lists, but {found['unreadable'][:60]!r} is not a plain list of items; "
            f"mend it, or leave its row out with where"
        )
    return workspace.table("baskets/list_cells", rows=rows, column=column)
