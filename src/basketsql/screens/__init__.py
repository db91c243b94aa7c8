"""What a result looks like on a terminal or in a notebook."""

from basketsql.screens.leading import basis, lead, table_view
from basketsql.screens.notebook import as_html
from basketsql.screens.screen import WIDTH, Screen, View, first_screen
