{#- What the first screen leads with. -#}

{#- The best sellers, each with the start of its list. -#}
{% macro best_sellers(related, items) %}
{% set named %}(SELECT item, count, {{ m.printed_name() }} AS name FROM {{ items }} AS items){% endset %}
SELECT name AS item, named.count AS baskets, {{ range(1, 4) | each("pick_{}") | joined }}
FROM {{ named }} AS named
JOIN (
    SELECT related.item AS owner
    {% for rank in range(1, 4) %}
        , coalesce(max(name) FILTER (WHERE rank = {{ rank }}), '') AS pick_{{ rank }}
    {% endfor %}
    FROM {{ related }} AS related
    JOIN {{ named }} AS others ON others.item = related.other
    WHERE rank <= 3
    GROUP BY related.item
) AS picks ON owner = named.item
{% endmacro %}

{#- Whole lists, of the best-selling items. -#}
{% macro of_best_sellers(lists, items, most) %}
SELECT * FROM {{ lists }} AS lists
WHERE item IN (
    SELECT item FROM (SELECT item FROM {{ items }} AS items ORDER BY count DESC, item ASC LIMIT {{ most }}) AS best
)
{% endmacro %}
