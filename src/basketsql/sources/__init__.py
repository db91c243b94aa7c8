"""Reads a table, a query, a file or a frame as rows of baskets and items."""

from basketsql.sources import advice, list_cells
from basketsql.sources.calendar import Calendar, Day
from basketsql.sources.dating import Dating, dates_of
from basketsql.sources.holdout import marked, one_side
from basketsql.sources.keys import key_names, with_row_numbers
from basketsql.sources.layouts import (
    BOOLEAN,
    NO_BASKET,
    TEXT,
    Layout,
    item_name,
    named_terms,
    numbered,
    open_baskets,
    own_items_of,
    plain_layout,
    read_layout,
    refuse_clashes,
)
from basketsql.sources.needs import Needs
from basketsql.sources.opening import names_a_file, open_source
from basketsql.sources.source import Cell, Source, Term
from basketsql.sources.support_table import read_supports
