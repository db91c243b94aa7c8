{#- Reads carts, and finds their items among the published ones. -#}

{#- The carts' own columns, under our names.

    Reads: relation.
    Makes: key_n, segment_n, item.
    A row is one row of the carts. -#}
{% macro copied(relation, keys, segments, item) %}
SELECT
{% for key in keys %}
    {{ key.sql }} AS key_{{ loop.index }},
{% endfor %}
{% for place, term in segments.items() %}
    {{ m.plain(term.sql, term.column) }} AS segment_{{ place }},
{% endfor %}
    {{ m.plain(item.sql, item.column) }} AS item
FROM {{ relation }}
{% endmacro %}

{#- The cart that an option gives, in the same shape. -#}
{% macro given(texts) %}
SELECT 0 AS key_1, {{ d.text("text") }} AS item FROM {{ texts }} AS texts
{% endmacro %}

{#- A row for each item of each cart. -#}
{% macro entries(rows, columns, item) %}
{% if item.element %}
SELECT {{ columns }}, {{ m.plain("piece", item.element) }} AS item
FROM (SELECT *, {{ d.each("item") }} AS piece FROM {{ rows }} AS rows) AS pieces
{% else %}
SELECT {{ columns }}, item FROM {{ rows }} AS rows
{% endif %}
{% endmacro %}

{#- Reads: entries.
    Makes: written, text.
    A row is one way in which the carts name an item. -#}
{% macro texts(entries, item) %}
SELECT item AS written, {{ m.as_text("item", item) }} AS text
FROM (SELECT DISTINCT item FROM {{ entries }} AS entries WHERE item IS NOT NULL) AS items
{% endmacro %}

{#- Like a mined basket, a cart holds its items' parents too. `item` is NULL where nothing matches.

    Reads: texts, matched, parents.
    Makes: written, text, item.
    A row is a name in the carts, and an item that it stands for. -#}
{% macro meanings(texts, matched, parents) %}
WITH named AS (
    SELECT written, texts.text, item
    FROM {{ texts }} AS texts
    JOIN {{ matched }} AS matched ON matched.text = texts.text
)
SELECT * FROM named
{% if parents %}
UNION ALL
SELECT written, text, parent FROM named JOIN {{ parents }} USING (item)
{% endif %}
{% endmacro %}

{% macro unknown_items(meanings, most) %}
SELECT text, count(*) OVER () AS total FROM {{ meanings }} WHERE item IS NULL ORDER BY text ASC LIMIT {{ most }}
{% endmacro %}

{% macro _spelled(values) -%}
concat_ws(', '{% for value in values %}, coalesce({{ d.text(value) }}, 'NULL'){% endfor %})
{%- endmacro %}

{% macro unknown_segments(rows, items, shared) %}
SELECT text, count(*) OVER () AS total
FROM (
    SELECT {{ _spelled(shared | each("segment_{}")) }} AS text FROM {{ rows }} AS rows
    EXCEPT
    SELECT {{ _spelled(shared.values() | map("identifier")) }} FROM {{ items }} AS items
) AS missing
ORDER BY text ASC
LIMIT 1
{% endmacro %}

{% macro has_labels(items) %}
SELECT count(*) AS labelled FROM {{ items }} AS items WHERE label <> {{ d.text("item") }}
{% endmacro %}
