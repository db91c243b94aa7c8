{#- Small questions that size the bitmaps and the work on them. -#}

{#- The heads of these parts.

    Reads: parts, items.
    Makes: head, pairs, rows, weights.
    A row is one head. -#}
{% macro heads_of(parts, items) %}
SELECT head, heads.pairs, rows, weights
FROM (SELECT prefix AS head, count(*) AS pairs FROM {{ parts }} WHERE band IS NULL GROUP BY prefix) AS heads
JOIN {{ items }} AS items ON items.code = head
{% endmacro %}

{#- How many words the bitmaps typically need for each doublings. -#}
{% macro typical_length(heads, baskets) %}
{% if heads %}
SELECT sum({{ m.real("rows") }} / weights * pairs) / sum(pairs) / {{ d.WORD_BITS }} AS words FROM {{ heads }}
{% else %}
SELECT avg(rows) / {{ d.WORD_BITS }} AS words
FROM (SELECT count(*) AS rows FROM {{ baskets }} GROUP BY segment, doublings) AS groups
{% endif %}
{% endmacro %}
