"""The miner: baskets to codes, counting, levels, rules and findings."""

from basketsql.core.answer import Answer, answer_from
from basketsql.core.clustering.grouping import USUAL_CLUSTERS, Members, group
from basketsql.core.coding import Bans, BasketFacts, Coded, assign_codes, code_baskets, with_codes
from basketsql.core.evidence import Evidence, checked_magnitude, summing_type, warn_of_shared_baskets, weigh
from basketsql.core.findings.finding import Findings, find
from basketsql.core.findings.standalone import knowing_findings, knowing_test, tested_pairs
from basketsql.core.findings.testing import Tester
from basketsql.core.levels import LevelLoop, Narrowing, level_figures
from basketsql.core.limits import SLACK
from basketsql.core.loading import load, names_given
from basketsql.core.named_items import match, names_in
from basketsql.core.overview import Overview, take_overview, warn_of_nulls
from basketsql.core.pairs import HeadRange, PairCounter, suffixes_of
from basketsql.core.recounting import bitmaps_for, count_itemsets
from basketsql.core.searching import search
from basketsql.core.standalone import UNKNOWN, plain_rows
