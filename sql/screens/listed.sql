{#- A result table's rows in the order asked for. With `one_for_each`, only the first rule of each itemset. -#}
{% set ordering -%}
{% for key, descending in order %}
{{ key }} {{ "DESC" if descending else "ASC" }} NULLS LAST{{ "" if loop.last else ", " }}
{%- endfor %}
{%- endset %}
{% set names = columns | default(none) and columns | map(attribute="name") | map("identifier") | joined %}
SELECT {{ names or "*" }} FROM {{ table }} AS result
{% if one_for_each is defined and one_for_each is not none %}
QUALIFY row_number() OVER (
    PARTITION BY
    {% for name in one_for_each %}
        {{ name | identifier }},
    {% endfor %}
    list_sort(list_concat(antecedent, consequent))
    ORDER BY {{ ordering }}
) = 1
{% endif %}
ORDER BY {{ ordering }}
{% if limit is defined and limit is not none %}
LIMIT {{ limit }}
{% endif %}
