{#- How many bits the bitmaps typically need for each power. -#}
{% if level is defined %}
SELECT avg({{ m.real("rows") }} / powers) AS bits FROM {{ level }} AS level JOIN {{ items }} AS items ON items.code = level.prefix
{% else %}
SELECT avg(rows) AS bits FROM (SELECT count(*) AS rows FROM {{ baskets }} GROUP BY segment, power) AS groups
{% endif %}
