{#- What a run of `mine` gets from knowing types and pinning settings: NaN is no value, and on DuckDB items, labels
    and segments compare by their bytes. `columns` gives each column's type, where that is known. -#}
{% import "standalone/any_type.sql" as any_type %}
SELECT
{% for name, column in columns.items() %}
    {% if by_bytes and name == "label" %}
        {% set value %}{{ d.text(name) if column.type else m.as_text(name, column) }} COLLATE "C"{% endset %}
    {% elif by_bytes and name.startswith(("item", "segment_")) and (column.kind == "text" or not column.type) %}
        {% set value = any_type.by_bytes(name) %}
    {% else %}
        {% set value = name %}
    {% endif %}
    {{ value if column.type else any_type.without_nan(name, value) }} AS {{ name }},
{% endfor %}
    gives_item
FROM {{ rows }} AS given
