{#- Small questions that size the bitmaps and the work on them. -#}

{#- The heads of these pairs.

    Reads: pairs, items.
    Makes: head, pairs, rows, weights.
    A row is one head. -#}
{% macro heads_of(pairs, items) %}
SELECT head, heads.pairs, rows, weights
FROM (SELECT prefix AS head, count(*) AS pairs FROM {{ pairs }} AS pairs GROUP BY prefix) AS heads
JOIN {{ items }} AS items ON items.code = head
{% endmacro %}

{#- How many bits the bitmaps typically need for each doublings. -#}
{% macro typical_length(heads, baskets) %}
{% if heads is defined %}
SELECT sum({{ m.real("rows") }} / weights * pairs) / sum(pairs) AS bits FROM {{ heads }}
{% else %}
SELECT avg(rows) AS bits FROM (SELECT count(*) AS rows FROM {{ baskets }} GROUP BY segment, doublings) AS groups
{% endif %}
{% endmacro %}

{% macro part_counts(wanted) %}
SELECT {{ d.len("wanted.parts") }} AS parts FROM {{ wanted }} AS wanted GROUP BY 1 ORDER BY 1 ASC
{% endmacro %}
