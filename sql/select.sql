{#- A relation as it is, for describing or fetching it. -#}
SELECT *{% if selected is defined and selected %}, {{ selected }} AS basketsql_selected{% endif +%}
FROM {{ relation }}{{ " AS basketsql_rows" if relation.endswith(")") else "" }}
{% if where is defined %}
WHERE {{ where }}
{% endif %}
{% if limit is defined %}
LIMIT {{ limit }}
{% endif %}
