{#- The class rules from which a classifier is picked. -#}

{#- The part of a level that is joined to make the next: the most promising itemsets, as many as give no more
    candidates than the budget. `promise` is the share of its class that an itemset is in, less the share of all baskets
    that hold its rarest item, which follows the class.

    Reads: level, items.
    Makes: the columns that it reads, with promise.
    A row is one itemset. -#}
{% macro extended(level, items, k, budget) %}
{% set order %}ORDER BY promise DESC, count DESC, {{ range(1, k + 1) | each("item_{} ASC") | joined }}{% endset %}
WITH placed AS (
    SELECT *, row_number() OVER (PARTITION BY prefix {{ order }}) - 1 AS earlier_siblings
    FROM (
        SELECT
            level.*,
            {{ m.real("level.count") }} / class.count - {{ m.real("rarest.count") }} / rarest.total AS promise
        FROM {{ level }} AS level
        JOIN {{ items }} AS class ON class.code = item_1
        JOIN {{ items }} AS rarest ON rarest.code = item_2
    ) AS promising
)
SELECT * FROM (SELECT *, sum(earlier_siblings) OVER ({{ order }}) AS joined FROM placed) AS running
WHERE joined <= {{ budget }}
{% endmacro %}

{#- A confidence, marked down by one and a half standard errors (Wilson's bound). -#}
{% macro _cautious(both, left) -%}
({{ both }} + 1.125e0 - 1.5e0 * sqrt({{ both }} * {{ m.real(left ~ " - " ~ both) }} / {{ left }} + 0.5625e0))
            / ({{ left }} + 2.25e0)
{%- endmacro %}

{#- The rules that still beat each simpler rule when both are marked down. A condition that sheds one wrong row by luck
    does not pass.

    Reads: rules, lattice.
    Makes: the columns that it reads.
    A row is one rule. -#}
{% macro reliable(rules, lattice, salt) %}
WITH beaten AS (
    SELECT itemset
    FROM (
        SELECT *, {{ m.fingerprint(m.chosen("codes", "mask"), salt) }} AS removed
        FROM (
            SELECT rules.*, codes, {{ d.each_number(1, m.full_mask("codes", less=1)) }} AS mask
            FROM {{ rules }} AS rules
            JOIN {{ lattice }} AS left_side ON left_side.id = antecedent
        ) AS masks
    ) AS own
    JOIN {{ lattice }} AS whole ON whole.id = {{ m.without_items("itemset", "removed") }}
    JOIN {{ lattice }} AS simpler ON simpler.id = {{ m.without_items("antecedent", "removed") }}
    WHERE {{ _cautious("own.count", "antecedent_count") }}
        <= {{ _cautious("whole.count", "simpler.count") }}
)
SELECT * FROM {{ rules }} AS rules WHERE NOT EXISTS (SELECT 1 FROM beaten WHERE beaten.itemset = rules.itemset)
{% endmacro %}

{#- By confidence, then support, then simplicity, and last by the items' text.

    Reads: rules, lattice, items, names, lookups, classes.
    Makes: rank, rule, antecedent, class, class_item, count, confidence.
    A row is one class rule. -#}
{% macro ranked(rules, lattice, items, names, lookups, classes) %}
{% import "results/decoding.sql" as decode %}
WITH used AS {{ d.MATERIALIZED }}(
    SELECT id, codes FROM {{ lattice }}
    WHERE id IN (SELECT {{ d.each(d.list("antecedent, consequent")) }} FROM {{ rules }} AS rules)
),
sides AS {{ d.MATERIALIZED }}({{ decode.decoded("used", "id", items, names, lookups, with_text=true) }})
SELECT
    row_number() OVER (
        ORDER BY {{ m.real("count") }} / antecedent_count DESC, count DESC,
            {{ d.len("x.items") }} ASC, x.items ASC, y.items ASC
    ) AS rank,
    x.text || ' => ' || y.text AS rule, x.items AS antecedent, class, classes.item AS class_item, count,
    {{ m.real("count") }} / antecedent_count AS confidence
FROM {{ rules }} AS rules
JOIN sides AS x ON x.id = rules.antecedent
JOIN sides AS y ON y.id = rules.consequent
JOIN {{ classes }} AS classes ON classes.item = {{ d.at("y.items", 1) }}
{% endmacro %}
