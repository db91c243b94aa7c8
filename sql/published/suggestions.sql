{#- For each cart, every item that it lacks, from the most confident rule whose antecedent it holds. A rule
    is tried only on the carts that hold its rarest item. -#}
{% set cart %}{{ m.numbered("key", keys) }}{% for place in shared %}, segment_{{ place }}{% endfor %}{% endset %}
{% set by %}{% for name in segment_names %}{{ name | identifier }}, {% endfor %}{% endset %}
WITH basketsql_carts AS MATERIALIZED (SELECT * FROM {{ carts }} AS carts),
named AS (
    SELECT text, item FROM {{ matched }} AS matched
),
-- Like a mined basket, a cart holds its items' parents too.
implied AS (
    SELECT text, item FROM named
{% if parents %}
    UNION ALL
    SELECT text, parent FROM named JOIN {{ parents }} USING (item)
{% endif %}
),
contents AS (
    SELECT {{ cart }}, list_distinct(list(item)) AS held
    FROM basketsql_carts JOIN implied USING (text)
    WHERE {{ m.all_present("key", keys) }}
    GROUP BY {{ cart }}
),
rarest AS (
    SELECT rule_id, arg_min(item, (baskets, item)) AS rarest_item
    FROM (SELECT rule_id, unnest(antecedent) AS item FROM {{ rules }}) AS members
    JOIN (SELECT item, sum(count) AS baskets FROM {{ items }} GROUP BY item) AS counts USING (item)
    GROUP BY rule_id
),
fired AS (
    SELECT
        {{ m.leading("key", keys) }}
        {% for name in segment_names %}
            rules.{{ name | identifier }} AS by_{{ loop.index }},
        {% endfor %}
        unnest(list_filter(consequent, lambda item: NOT list_contains(held, item))) AS item,
        confidence, lift, rule, rule_id, len(consequent) AS size
    FROM (SELECT *, unnest(held) AS rarest_item FROM contents) AS openings
    JOIN rarest USING (rarest_item)
    JOIN {{ rules }} AS rules USING (rule_id)
    WHERE list_has_all(openings.held, antecedent)
    {% for place in shared %}
        AND CAST(openings.segment_{{ place }} AS VARCHAR) IS NOT DISTINCT FROM CAST(
            rules.{{ segment_names[place - 1] | identifier }} AS VARCHAR
        )
    {% endfor %}
),
{% set group = m.leading("by", segment_names | length) ~ m.numbered("key", keys) %}
best AS (
    SELECT
        {{ group }}, item,
        arg_min(
            {'confidence': confidence, 'lift': lift, 'rule': rule}, (-confidence, size, -lift, length(rule), rule_id)
        ) AS chosen
    FROM fired
    GROUP BY {{ group }}, item
)
SELECT
    {% for name in segment_names %}by_{{ loop.index }} AS {{ name | identifier }}, {% endfor %}
    {%- for name in key_names %}{% if name %}key_{{ loop.index }} AS {{ name | identifier }}, {% endif %}{% endfor +%}
    item, chosen.confidence, chosen.lift, chosen.rule
FROM best
{% if top %}
QUALIFY row_number() OVER (
    PARTITION BY {{ group }} ORDER BY chosen.confidence DESC, chosen.lift DESC, item ASC
) <= {{ top }}
{% endif %}
