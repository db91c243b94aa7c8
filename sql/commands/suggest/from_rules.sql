{#- Walks each cart down the tree of suggest/rule_tree.sql, and takes the offers on its way. -#}

{#- A cart that does not say which segment it is in is tried in each.

    Reads: entries, meanings, codes.
    Makes: cart, segment, key_n, codes.
    A row is one cart in one segment. -#}
{% macro carts(entries, meanings, codes, keys, shared) %}
{% set key = m.numbered("key", keys) %}
SELECT {{ d.any_id() }} AS cart, segment, {{ key }}, {{ d.tidy("codes") }} AS codes
FROM (
    SELECT codes.segment, {{ key }}, {{ d.gather_set("code") }} AS codes
    FROM {{ entries }} AS entries
    JOIN {{ meanings }} AS meanings ON meanings.written = entries.item
    JOIN {{ codes }} AS codes ON codes.item = meanings.item
    {% for place in shared %}
        AND {{ d.same(d.text("codes.segment_" ~ place), d.text("entries.segment_" ~ place)) }}
    {% endfor %}
    WHERE {{ m.all_present("key", keys) }}
    GROUP BY codes.segment, {{ key }}
) AS gathered
{% endmacro %}

{#- Reads: carts.
    Makes: cart, code.
    A row is one item of one cart, in a slice of the carts. -#}
{% macro contents(carts, part) %}
SELECT cart, {{ d.each("codes") }} AS code FROM {{ carts }} WHERE {{ m.in_slice(part) }}
{% endmacro %}

{#- Reads: contents, nodes, above.
    Makes: cart, node.
    A row is a node of one depth, and a cart that holds its whole path. -#}
{% macro reached(contents, nodes, above) %}
{% if above %}
SELECT cart, node
FROM (
    SELECT cart, nodes.node, code FROM {{ above }} AS above JOIN {{ nodes }} AS nodes ON nodes.parent = above.node
) AS onward
WHERE EXISTS (
    SELECT 1 FROM {{ contents }} AS contents WHERE contents.cart = onward.cart AND contents.code = onward.code
)
{% else %}
SELECT cart, node FROM {{ contents }} JOIN {{ nodes }} USING (code) WHERE parent = 0
{% endif %}
{% endmacro %}

{#- Reads: reached, offers, contents, rules, codes.
    Makes: cart, code, number.
    A row is an item that a cart lacks, with the rule that offers it. -#}
{% macro picks(reached, offers, contents, rules, codes, top) %}
WITH best AS (
    SELECT cart, code, min(number) AS number
    FROM {{ reached }} AS reached
    JOIN {{ offers }} USING (node)
    GROUP BY cart, code
),
lacked AS (
    SELECT * FROM best
    WHERE NOT EXISTS (
        SELECT 1 FROM {{ contents }} AS contents WHERE contents.cart = best.cart AND contents.code = best.code
    )
)
{% if top %}
SELECT cart, code, number
FROM (
    SELECT
        cart, code, number,
        row_number() OVER (PARTITION BY cart ORDER BY sureness DESC, lift DESC, item ASC) AS place
    FROM lacked
    JOIN {{ rules }} USING (number)
    JOIN {{ codes }} USING (code)
) AS placed
WHERE place <= {{ top }}
{% else %}
SELECT * FROM lacked
{% endif %}
{% endmacro %}

{% macro suggestions(picks, carts, rules, codes, by, key_names) %}
SELECT
{% for name in by %}
    codes.segment_{{ loop.index }} AS {{ name | identifier }},
{% endfor %}
    {{ m.named_keys(key_names) }}item, confidence, lift, rule, label, sureness AS basketsql_strength
FROM {{ picks }} AS picks
JOIN {{ carts }} AS carts ON carts.cart = picks.cart
JOIN {{ codes }} AS codes ON codes.code = picks.code
JOIN {{ rules }} AS rules ON rules.number = picks.number
{% endmacro %}
