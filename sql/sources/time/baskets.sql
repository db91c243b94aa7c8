{#- A basket's day is that of its earliest row, and a window takes or leaves a basket whole. -#}

{#- Reads: rows.
    Makes: segment_n, key_n, day_number, last_day, is_mixed.
    A row is one basket. It is mixed if its rows differ in their day. -#}
{% macro dated(rows, segments, keys) %}
{% if keys %}
{% set basket = (segments + keys) | joined %}
SELECT
    {{ basket }}, min(day_number) AS day_number, max(day_number) AS last_day,
    count(day_number) > 0 AND (count(day_number) < count(*) OR min(day_number) < max(day_number)) AS is_mixed
FROM {{ rows }} AS rows
WHERE {{ keys | each("{} IS NOT NULL") | joined(" AND ") }}
GROUP BY {{ basket }}
{% else %}
SELECT day_number, day_number AS last_day, false AS is_mixed FROM {{ rows }} AS rows
{% endif %}
{% endmacro %}

{% macro totals(baskets) %}
SELECT
    count(*) - count(day_number) AS undated, count(*) FILTER (WHERE is_mixed) AS mixed,
    coalesce(max(CAST(last_day AS BIGINT) - day_number), 0) AS longest
FROM {{ baskets }} AS baskets
{% endmacro %}

{#- A condition: the row's basket has a row inside the span. -#}
{% macro reaching(relation, keys, span) %}
{% set key = keys | map(attribute="sql") | joined %}
({{ key }}) IN (SELECT {{ key }} FROM {{ relation }} WHERE {{ span }})
{% endmacro %}

{#- A row that lies outside the span though its basket reaches inside, if there is one. -#}
{% macro cut_off(relation, span, reaching, where) %}
SELECT 1 AS found FROM {{ relation }}
WHERE NOT {{ span }} AND {{ reaching }} AND {{ where.sql if where else "true" }}
LIMIT 1
{% endmacro %}

{#- The rows of the baskets from `first` to `last`, each with its basket's day as `basket_day`. -#}
{% macro within(rows, baskets, segments, keys, first, last, keeps_undated) %}
SELECT *
FROM (
{% if baskets %}
    SELECT rows.*, coalesce(mixed.day_number, rows.day_number) AS basket_day
    FROM {{ rows }} AS rows
    LEFT JOIN {{ baskets }} AS mixed ON mixed.is_mixed
        {%- for name in keys %} AND mixed.{{ name }} = rows.{{ name }}{% endfor %}
        {%- for name in segments %} AND {{ d.same("mixed." ~ name, "rows." ~ name) }}{% endfor +%}
{% else %}
    SELECT *, day_number AS basket_day FROM {{ rows }} AS rows
{% endif %}
) AS dated
{% if last is not none %}
WHERE basket_day <= {{ last }}
    {{- " AND basket_day >= " ~ first if first is not none else "" }}
    {{- " OR basket_day IS NULL" if keeps_undated else "" }}
{% endif %}
{% endmacro %}
