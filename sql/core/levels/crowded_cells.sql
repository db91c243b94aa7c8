{#- Where the pairs are too many for a cell each, they share the cells of an array. A cell's count is at least that
    of any pair in it, so only the pairs of a crowded cell need counting one by one (Park, Chen and Yu, 1995).

    Reads: suffixes.
    Makes: cell.
    A row is one cell whose pairs reach the minimum count together. -#}
{% import "levels/tuning.sql" as tuning %}
SELECT {{ tuning.cell(cells) }} AS cell
{% set placed = tuning.with_first_cell(suffixes, none, {"cells": cells}) %}
FROM (SELECT doublings, first_cell, unnest(tail) AS other FROM {{ placed }} AS suffixes) AS pairs
GROUP BY cell
HAVING {{ m.count_baskets(is_merged) }} >= {{ min_count }}
