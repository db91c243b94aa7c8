"""How commands, their options and their tables are declared. Nothing here is slow to import."""

from basketsql.declarations.command import DB, Command
from basketsql.declarations.common_options import (
    DatedOptions,
    EngineOptions,
    FileOptions,
    GroupingOptions,
    Limits,
    RunOptions,
    Thresholds,
)
from basketsql.declarations.measures import MEASURES
from basketsql.declarations.mining_options import (
    MULTIPLE_SUPPORTS,
    AutomaticOptions,
    BasketOptions,
    MiningOptions,
)
from basketsql.declarations.options import (
    Declaration,
    Options,
    column,
    columns,
    items,
    number,
    option,
    predicate,
    switch,
)
from basketsql.declarations.output_options import (
    JobOptions,
    OutputOptions,
    RowOptions,
    name_of,
    split_direction,
)
from basketsql.declarations.tables import RUNS, Field, Follows, ResultTable, table
from basketsql.declarations.values import several
