{#- On PostgreSQL and Spark, lists are decoded by a join. Indexing one big array of items, as on DuckDB,
    costs its whole length for each row. -#}
{% macro decoded(relation, keys, items, names, lookups, with_text=false) -%}
SELECT
        {{ keys }}, {{ d.gather_by("names.item", "names.item_id") }} AS items
    {% if with_text %}
        , {{ d.join(d.gather_by("name", "names.item_id"), "', '") }} AS text
        , {{ d.join(d.gather_by(m.token("names.item_text"), "names.item_id"), "''") }} AS tokens
    {% endif %}
    FROM (SELECT {{ keys }}, {{ d.each("codes") }} AS code FROM {{ relation }} AS coded) AS members
    JOIN (SELECT code, item_id FROM {{ items }}) AS ids ON ids.code = members.code
    JOIN {{ names }} AS names ON names.item_id = ids.item_id
    GROUP BY {{ keys }}
{%- endmacro %}
