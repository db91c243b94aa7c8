{#- Finds the sequences that lie inside a longer one. Each is read as a customer's history, and a tree of all their
    beginnings is followed through it, so the work does not grow with all the subsequences that it has. -#}
{% import "sequences/steps.sql" as sequence %}

{#- Reads: sequences.
    Makes: node, steps, count.
    A row is one beginning. It has a count only if it is one of the sequences. -#}
{% macro beginnings(sequences) %}
SELECT {{ d.row_id("steps") }} AS node, steps, count
FROM (
    SELECT
        {{ d.first("steps", "length") }} AS steps,
        max(CASE WHEN length = {{ d.len("steps") }} THEN count END) AS count
    FROM (SELECT steps, count, {{ d.each_number(1, d.len("steps")) }} AS length FROM {{ sequences }}) AS cuts
    GROUP BY 1
) AS different
{% endmacro %}

{#- Reads: beginnings.
    Makes: node, parent, step.
    A row is a beginning, as its parent and one step more. The root is 0. -#}
{% macro tree(beginnings) %}
SELECT own.node, coalesce(shorter.node, 0) AS parent, {{ m.last("own.steps") }} AS step
FROM {{ beginnings }} AS own
LEFT JOIN {{ beginnings }} AS shorter ON shorter.steps = {{ sequence.but_last("own.steps") }}
{% endmacro %}

{#- Those that are only one item longer than another have been dealt with.

    Reads: beginnings.
    Makes: holder, code, element.
    A row is one item of a sequence that may hold others. -#}
{% macro held(beginnings, part) %}
{% set holders -%}
(
    SELECT node AS id, steps FROM {{ beginnings }}
    WHERE count IS NOT NULL AND {{ d.len("steps") }} > 2 AND {{ m.in_part("node", part) }}
)
{%- endset %}
SELECT id AS holder, code, element FROM {{ sequence.spread(holders) }} AS spread
{% endmacro %}

{#- Reads: held, tree, shorter.
    Makes: holder, node, element.
    A row is a node of one depth, and an element of a holder in which it can end. -#}
{% macro matched(held, tree, shorter) %}
SELECT DISTINCT holder, node, element
FROM (
{% if shorter %}
    SELECT
        held.holder, held.element, node AS parent,
        2 * code + CASE WHEN held.element = shorter.element THEN 1 ELSE 0 END AS step
    FROM {{ shorter }} AS shorter
    JOIN {{ held }} AS held ON held.holder = shorter.holder AND held.element >= shorter.element
{% else %}
    SELECT holder, element, 0 AS parent, 2 * code AS step FROM {{ held }}
{% endif %}
) AS extended
JOIN {{ tree }} AS tree USING (parent, step)
{% endmacro %}

{#- Reads: matched, beginnings.
    Makes: steps, count.
    A row is a sequence, with the count of one that holds it. -#}
{% macro covered(matched, beginnings) %}
SELECT DISTINCT inner_one.steps, outer_one.count
FROM {{ matched }} AS matched
JOIN {{ beginnings }} AS inner_one ON inner_one.node = matched.node
JOIN {{ beginnings }} AS outer_one ON outer_one.node = matched.holder
WHERE {{ d.len("inner_one.steps") }} < {{ d.len("outer_one.steps") }}
{% endmacro %}
