{#- The baskets that a classifier learns from, is tested on, or predicts for. -#}

{#- Reads: rows.
    Makes: basket, key_n, class, is_held_out.
    A row is one basket. -#}
{% macro numbered(rows, keys, has_class, has_holdout=false) %}
SELECT {{ d.any_id() }} AS basket, *
FROM (
    SELECT
        {{ m.numbered("key", keys) }},
{% if has_class %}
        {{ d.lowest("class") }} AS class,
        {{ "bool_or(is_held_out)" if has_holdout else "false" }} AS is_held_out
{% else %}
        {{ d.text("NULL") }} AS class, true AS is_held_out
{% endif %}
    FROM {{ rows }} AS rows
    WHERE {{ m.all_present("key", keys) }}
    GROUP BY {{ m.numbered("key", keys) }}
) AS baskets
{% endmacro %}

{% macro training(baskets) %}
SELECT * FROM {{ baskets }} WHERE class IS NOT NULL AND NOT is_held_out
{% endmacro %}

{% macro held_out(baskets) %}
SELECT * FROM {{ baskets }} WHERE class IS NOT NULL AND is_held_out
{% endmacro %}

{#- The rows of a relation that belong to these baskets, or to none. -#}
{% macro among(relation, baskets, keys) %}
SELECT * FROM {{ relation }} AS rows
WHERE NOT EXISTS (
    SELECT 1 FROM {{ baskets }} AS others
    WHERE (others.class IS NULL OR others.is_held_out)
{% for n in range(1, keys + 1) %}
        AND others.key_{{ n }} = rows.key_{{ n }}
{% endfor %}
)
{% endmacro %}

{% macro totals(baskets) %}
SELECT
    count(*) FILTER (WHERE class IS NULL) AS unknown,
    count(class) FILTER (WHERE is_held_out) AS held_out,
    count(class) FILTER (WHERE NOT is_held_out) AS training
FROM {{ baskets }}
{% endmacro %}

{#- Reads: training.
    Makes: class, written, item, size, place.
    A row is one class. The largest has `place` 1. -#}
{% macro classes(training, target) %}
SELECT
    class, {{ d.text("class") }} AS written, {{ m.column_item(target, "class") }} AS item, count(*) AS size,
    row_number() OVER (ORDER BY count(*) DESC, class ASC) AS place
FROM {{ training }} AS training
GROUP BY class
{% endmacro %}
