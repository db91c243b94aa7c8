{#- What goes with one item. -#}

{#- How far a pair's count is above or below what was expected, by its likelihood ratio. -#}
{% macro surprise() -%}
{% set log_ratio %}{{ m.log_ratio("pairs.count", "pairs.expected") }} - pairs.count + pairs.expected{% endset %}
coalesce(sign(pairs.adjusted_lift - 1) * sqrt(greatest({{ log_ratio }}, 0)), 0)
{%- endmacro %}

{#- Strongest evidence first. A companion stands out if a finding holds both items, and then it has that finding's
    place. A pair that a longer finding has replaced is such a one. Without findings, only lift is known. -#}
{% macro standing_out(pairs, findings, by, by_in_findings) %}
{% if findings %}
SELECT
    pairs.*,
    coalesce(1e15 - 1e6 * CASE WHEN is_finding THEN own_rank ELSE best_rank END, 0)
        + {{ surprise() }} AS basketsql_strength
FROM {{ pairs }} AS pairs
LEFT JOIN (
    SELECT
        {{ m.leading("segment", by | length) }}one, another,
        min(rank) AS best_rank, min(CASE WHEN {{ d.len("items") }} = 2 THEN rank END) AS own_rank
    FROM (
        SELECT *, {{ d.each("items") }} AS another
        FROM (
            SELECT
    {% for name in by_in_findings %}
                {{ name | identifier }} AS segment_{{ loop.index }},
    {% endfor %}
                rank, items, {{ d.each("items") }} AS one
            FROM {{ findings }} AS findings
        ) AS members
    ) AS held
    GROUP BY {{ m.leading("segment", by | length) }}one, another
) AS together ON together.one = pairs.item AND together.another = pairs.other
    {% for name in by %}
    AND {{ d.same("together.segment_" ~ loop.index, "pairs." ~ name | identifier) }}
    {% endfor %}
{% else %}
SELECT *, lift_low AS basketsql_strength FROM {{ pairs }} AS pairs
{% endif %}
{% endmacro %}

{% macro outstanding(companions) %}
SELECT count(CASE WHEN basketsql_strength > 1e12 THEN 1 END) AS total FROM {{ companions }} AS companions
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
