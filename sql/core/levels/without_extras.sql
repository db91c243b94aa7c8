{#- The itemsets of the levels that have no extras, as lists of codes. -#}
{% for k, level in levels.items() %}
SELECT segment, {{ d.list(m.numbered("item", k)) }} AS codes, count FROM {{ level }} WHERE min_count IS NOT NULL
{{ "" if loop.last else "UNION ALL" }}
{% else %}
SELECT 0 AS segment, {{ d.list(0) }} AS codes, CAST(0 AS BIGINT) AS count WHERE false
{% endfor %}
