"""A result's tables, and reading them whether they are published or still open."""

from basketsql.results.listing import CLASSES, STRONGEST, Listing, OnDemand, order_keys, usual_order
from basketsql.results.local_copy import on_duckdb
from basketsql.results.past_run import PastRun, by_night
from basketsql.results.reader import Reader
