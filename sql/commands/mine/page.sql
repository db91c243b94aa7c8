{#- What the report reads from a result of `mine`. The page works most measures out from counts. -#}
{% import "page/segment_columns.sql" as page %}

{#- Each segment's baskets, items and rules. -#}
{% macro segments(items, rules, by) %}
SELECT
    {{ m.leading("segment", by | length) }}CAST(max(total) AS BIGINT) AS baskets,
    CAST(sum(is_item) AS BIGINT) AS products, CAST(sum(1 - is_item) AS BIGINT) AS rules
FROM (
    SELECT {{ page.keys(by, "items") }}round(items.count / support) AS total, 1 AS is_item FROM {{ items }} AS items
    UNION ALL
    SELECT {{ page.keys(by, "rules") }}total_baskets, 0 FROM {{ rules }} AS rules
) AS both_tables
{% if by %}
GROUP BY {{ m.numbered("segment", by | length) }}
{% endif %}
{% endmacro %}

{% macro _members(rules, by) -%}
(
    SELECT
        {{ page.keys(by, "rules") }}rule_id, lift_low,
        {{ d.each(d.concat("antecedent", "consequent")) }} AS item
    FROM {{ rules }} AS rules
)
{%- endmacro %}

{#- Each item with how many companions it has; and with `rules`, in how many it stands. -#}
{% macro products(items, pairs, rules, by) %}
SELECT
    {{ m.leading("segment", by | length, "items") }}items.item, items.count, coalesce(companions, 0) AS companions
    {{ ", coalesce(own.rules, 0) AS rules" if rules else "" }}
FROM (SELECT {{ page.keys(by, "items") }}item, count FROM {{ items }} AS items) AS items
{% set paired %}(SELECT {{ page.keys(by, "pairs") }}item FROM {{ pairs }} AS pairs){% endset %}
{% set in_rules = [("rules", _members(rules, by), "own")] if rules else [] %}
{% for name, rows, alias in [("companions", paired, "paired")] + in_rules %}
LEFT JOIN (
    SELECT {{ m.leading("segment", by | length) }}item, count(*) AS {{ name }} FROM {{ rows }} AS rows
    GROUP BY {{ m.leading("segment", by | length) }}item
) AS {{ alias }} ON {{ alias }}.item = items.item
    {% for n in range(1, by | length + 1) %}
    AND {{ d.same(alias ~ ".segment_" ~ n, "items.segment_" ~ n) }}
    {% endfor %}
{% endfor %}
{% endmacro %}

{#- Where there are too many: the first few by each measure, each item's best, and the findings. -#}
{% macro best_rules(rules, findings, by, measures, top, for_items) %}
SELECT * FROM {{ rules }} AS rules
WHERE rule_id IN (
    SELECT rule_id FROM (
        SELECT rule_id FROM (
            SELECT rule_id, lift_low, row_number() OVER (
                PARTITION BY {{ m.leading("segment", by | length) }}item ORDER BY lift_low DESC, rule_id ASC
            ) AS place
            FROM {{ _members(rules, by) }} AS members
        ) AS placed
        ORDER BY place ASC, lift_low DESC, rule_id ASC
        LIMIT {{ for_items }}
    ) AS best
{% for measure in measures %}
    UNION ALL
    SELECT rule_id FROM (
        SELECT rule_id FROM {{ rules }} AS rules
        ORDER BY {{ measure | identifier }} DESC NULLS LAST, rule_id ASC
        LIMIT {{ top }}
    ) AS best
{% endfor %}
{% if findings %}
    UNION ALL
    SELECT rule_id FROM (
        SELECT rule_id FROM {{ findings }} AS findings ORDER BY rank ASC, rule_id ASC LIMIT {{ top }}
    ) AS best
{% endif %}
)
{% endmacro %}

{#- Items take turns to add their next commonest companion, and their next strongest. -#}
{% macro pairs(pairs, by, has_expected, limit) %}
{% set own %}PARTITION BY {{ page.by(by, "pairs") }}item ORDER BY{% endset %}
{% set expected = ", expected" if has_expected else "" %}
SELECT {{ m.leading("segment", by | length) }}item, other, count, item_count, other_count{{ expected }}
FROM (
    SELECT
        {{ page.keys(by, "pairs") }}item, other, pairs.count{{ expected }},
        CAST(round(pairs.count / confidence) AS BIGINT) AS item_count,
        CAST(round(pairs.count / support * confidence / lift) AS BIGINT) AS other_count,
        least(
            row_number() OVER ({{ own }} pairs.count DESC, other ASC),
            row_number() OVER ({{ own }} {{ "adjusted_lift" if has_expected else "lift" }} DESC, other ASC)
        ) AS place
    FROM {{ pairs }} AS pairs
) AS placed
ORDER BY place ASC, count DESC, {{ page.in_order(by) }}item ASC, other ASC
LIMIT {{ limit }}
{% endmacro %}

{% macro history(history, by, runs) %}
{% from "mine/history_screen.sql" import place %}
SELECT
    {{ page.keys(by, "history") }}run_id, {{ place(runs) }} AS age, finding_id, rule, items,
    rank, count, total_baskets, adjusted_lift, is_new
FROM {{ history }} AS history
WHERE run_id IN ({{ runs | map("literal") | joined }})
{% endmacro %}
