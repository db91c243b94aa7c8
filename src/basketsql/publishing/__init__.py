"""Stores a result under a name, guards it, and opens it again."""

from basketsql.publishing.destination import Destination
from basketsql.publishing.load import Load, measure
from basketsql.publishing.load_guard import check_drop
from basketsql.publishing.nights import Night, read_days
from basketsql.publishing.ownership import MARK, Namesakes, is_ours
from basketsql.publishing.published import Published
from basketsql.publishing.safe_files import check_replaceable, check_target, replacing
