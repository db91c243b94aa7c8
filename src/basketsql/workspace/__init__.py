"""What a step needs: templates, safe SQL text, an engine's interface, and the run's scratch tables."""

from basketsql.workspace.chain import Chain
from basketsql.workspace.dialects import DIALECTS, DUCKDB, POSTGRES, SPARK, Dialect
from basketsql.workspace.engine import (
    Column,
    Engine,
    Kind,
    Local,
    Row,
    Server,
    Stored,
    is_collection,
    named,
    plain_number,
)
from basketsql.workspace.expressions import Expression, name_parts
from basketsql.workspace.fragments import Sql
from basketsql.workspace.resources import ROOT
from basketsql.workspace.schema import Appended, Comments, Planned, Schema
from basketsql.workspace.scratch_files import DENIED, chosen_directory, private_name
from basketsql.workspace.steps import WHOLE, Part, Table, Workspace, log, parts_of, sql_in
from basketsql.workspace.templates import Renderer
