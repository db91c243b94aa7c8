{#- Reading new rows as the training rows were read. -#}

{#- A new table's column, as the training table had it. -#}
{% macro as_trained(value, column, trained) %}
{% if column.type == trained.type %}{{ value }}
{% elif column.kind == "float" and trained.kind == "text" %}{{ m.whole_as_text(value) }}
{% elif column.is_number and trained.kind == "float" %}CAST({{ value }} AS {{ trained.type }})
{% elif trained.is_number %}
{% set number = m.exact_cast(d.text(value), trained) %}
{% set cast %}CAST({{ number }} AS {{ trained.type }}){% endset %}
{#- 3.4 is no whole number, though some engines' casts would round it. #}
{% if trained.kind == "float" %}{{ cast }}{% else %}CASE WHEN {{ cast }} = {{ number }} THEN {{ cast }} END{% endif +%}
{% else %}{{ m.exact_cast(d.text(value), trained) }}{% endif %}
{% endmacro %}

{% macro double() %}{{ d.DOUBLE }}{% endmacro %}

{#- For each such column, a value that is lost on the way. -#}
{% macro unreadable(relation, pairs) %}
SELECT
{% for value, cast in pairs %}
    min({{ d.text(value) }}) FILTER (WHERE {{ cast }} IS NULL AND {{ d.text(value) }} NOT IN ('', '?', 'nan'))
        AS cell_{{ loop.index }}{{ "" if loop.last else "," }}
{% endfor %}
FROM {{ relation }}
{% endmacro %}

{% macro cuts(cuts) %}
SELECT attribute, {{ d.text("cut") }} AS cut, below, above FROM {{ cuts }} AS cuts ORDER BY cuts.cut ASC
{% endmacro %}
