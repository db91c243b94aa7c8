{#- What goes with one item. -#}

{#- An item that comes in large baskets has a high lift with everything. So a companion stands out by how far its
    count is above what the item's median lift would give, as a log of the likelihood ratio. -#}
{% macro standing_out(pairs, by) %}
{% set own %}PARTITION BY {% for name in by %}{{ name | identifier }}, {% endfor %}item{% endset %}
SELECT
    *,
    CASE WHEN lift > basketsql_usual THEN count * (ln(lift / basketsql_usual) - 1 + basketsql_usual / lift) ELSE 0 END
        AS basketsql_strength
FROM (
    SELECT
        *, greatest(1, max(CASE WHEN basketsql_share <= 0.5 THEN lift ELSE 1 END) OVER ({{ own }})) AS basketsql_usual
    FROM (
        SELECT *, cume_dist() OVER ({{ own }} ORDER BY lift ASC) AS basketsql_share FROM {{ pairs }} AS pairs
    ) AS ranked
) AS with_usual
{% endmacro %}

{% macro labels(items) %}
SELECT label FROM {{ items }} GROUP BY label ORDER BY max(count) DESC, label ASC LIMIT 5000
{% endmacro %}

{% macro unmatched(matched) %}
SELECT text FROM {{ matched }} AS matched WHERE item IS NULL
{% endmacro %}

{% macro variety(pairs) %}
SELECT count(DISTINCT item) AS asked, count(CASE WHEN other_label <> {{ d.text("other") }} THEN 1 END) AS labelled
FROM {{ pairs }} AS pairs
{% endmacro %}
