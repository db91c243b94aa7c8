"""The report: Python packs each command's part, and the modules in script/ draw it."""

from basketsql.page.contents import page_of
from basketsql.page.document import Page, chart_library, is_report
from basketsql.page.packing import Packer
from basketsql.page.privacy import FEWEST_DESCRIBED
from basketsql.page.rules import SIDES, tops, without_text
