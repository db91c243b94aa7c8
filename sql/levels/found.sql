{#- Every frequent itemset as a list of codes, with its extras put back in each combination. -#}
{% for k, level in plain.items() %}
SELECT segment, [{{ m.numbered("item", k) }}] AS codes, count FROM {{ level }} AS level WHERE min_count IS NOT NULL
{{ "UNION ALL" if with_extras or not loop.last else "" }}
{% endfor %}
{% if with_extras %}
SELECT segment, list_concat(codes, {{ m.chosen("extras", "mask") }}) AS codes, count
FROM (
    SELECT *, unnest(range(CAST(1 AS BIGINT) << len(extras))) AS mask
    FROM ({{ with_extras | each("SELECT * FROM {}") | joined(" UNION ALL ") }}) AS levels
) AS combinations
{% endif %}
