{#- Puts the rules' left sides in a tree, so that a cart is never tried on a rule whose beginning it lacks.

    [2] => 9          0 -+- 2  offers 9
    [2, 5] => 7          |  +- 5  offers 7
    [3, 5] => 9          +- 3
                            +- 5  offers 9 -#}

{% import "results/measures.sql" as measure %}

{#- Only a rule whose left side the carts have can apply. Where their items are many, just its first is looked for.

    Reads: rules, meanings.
    Makes: number, segment, segment_n, antecedent, consequent, confidence, lift, rule, sureness.
    A row is one rule. Where several rules offer an item, the one with the lowest number speaks for it.
    `sureness` is the lower bound of its confidence, so that a rule of three baskets does not lead. -#}
{% macro rules(rules, meanings, by, are_few) %}
{% set segment %}{% for name in by %}{{ name | identifier }} ASC{{ "" if loop.last else ", " }}{% endfor %}{% endset %}
{% set sureness = measure.confidence_low("rules.count", "antecedent_count") %}
SELECT
    CAST(row_number() OVER (
        ORDER BY {{ sureness }} DESC, {{ d.len("consequent") }} ASC, lift DESC, length(rule) ASC, rule_id ASC
    ) AS INTEGER) AS number,
    {% if by %}CAST(dense_rank() OVER (ORDER BY {{ segment }}) AS INTEGER){% else %}1{% endif %} AS segment,
{% for name in by %}
    {{ name | identifier }} AS segment_{{ loop.index }},
{% endfor %}
    antecedent, consequent, confidence, lift, rule, {{ sureness }} AS sureness
FROM {{ rules }} AS rules
WHERE {{ d.at("antecedent", 1) }} IN (SELECT item FROM {{ meanings }})
{% if are_few %}
    {% set held %}(SELECT {{ d.gather("item") }} FROM {{ meanings }} WHERE item IS NOT NULL){% endset %}
    AND {{ d.contains_all(held, "antecedent") }}
{% endif %}
{% endmacro %}

{#- An item that is in few rules is probably rare, and comes first, so that few carts enter its branch.

    Reads: rules, items.
    Makes: code, segment, segment_n, item, label.
    A row is one item of one segment's rules. -#}
{% macro codes(rules, items, segments) %}
{% set segment = "segment, " ~ m.leading("segment", segments) %}
SELECT
    CAST(row_number() OVER (ORDER BY segment ASC, mentions ASC, mentioned.item ASC) AS INTEGER) AS code,
    {{ segment }}mentioned.item, label
FROM (
    SELECT {{ segment }}item, count(*) AS mentions
    FROM (SELECT {{ segment }}{{ d.each(d.concat("antecedent", "consequent")) }} AS item FROM {{ rules }}) AS members
    GROUP BY {{ segment }}item
) AS mentioned
LEFT JOIN (SELECT item, max(label) AS label FROM {{ items }} GROUP BY item) AS labels ON labels.item = mentioned.item
{% endmacro %}

{% macro _coded(rules, codes, side) -%}
(
    SELECT number, code
    FROM (SELECT number, segment, {{ d.each(side) }} AS item FROM {{ rules }}) AS members
    JOIN {{ codes }} AS codes ON codes.segment = members.segment AND codes.item = members.item
)
{%- endmacro %}

{#- Reads: rules, codes.
    Makes: number, path.
    A row is one rule's left side, as sorted codes. -#}
{% macro paths(rules, codes) %}
SELECT number, {{ d.gather_set("code") }} AS path FROM {{ _coded(rules, codes, "antecedent") }} AS coded GROUP BY number
{% endmacro %}

{#- Reads: paths.
    Makes: node, path.
    A row is a left side, or the beginning of one. -#}
{% macro beginnings(paths) %}
SELECT CAST({{ d.row_id("path") }} AS INTEGER) AS node, path
FROM (
    SELECT DISTINCT {{ d.first("path", "depth") }} AS path
    FROM (
        SELECT path, {{ d.each_number(1, d.len("path")) }} AS depth
        FROM (SELECT DISTINCT path FROM {{ paths }}) AS sides
    ) AS depths
) AS beginnings
{% endmacro %}

{#- Reads: beginnings.
    Makes: node, parent, code, depth.
    A row is one node of the tree. Its path is its parent's, and then `code`. -#}
{% macro nodes(beginnings) %}
{% set depth = d.len("x.path") %}
SELECT x.node, coalesce(above.node, 0) AS parent, {{ d.at("x.path", depth) }} AS code, {{ depth }} AS depth
FROM {{ beginnings }} AS x
LEFT JOIN {{ beginnings }} AS above ON above.path = {{ d.first("x.path", depth ~ " - 1") }}
{% endmacro %}

{% macro depth(nodes) %}
SELECT coalesce(max(depth), 1) AS depth FROM {{ nodes }}
{% endmacro %}

{#- Reads: rules, codes, paths, beginnings.
    Makes: node, code, number.
    A row is an item that a left side leads to, with the best rule that says so. -#}
{% macro offers(rules, codes, paths, beginnings) %}
SELECT node, code, min(number) AS number
FROM {{ _coded(rules, codes, "consequent") }} AS coded
JOIN {{ paths }} AS paths USING (number)
JOIN {{ beginnings }} AS beginnings USING (path)
GROUP BY node, code
{% endmacro %}
