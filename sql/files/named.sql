{#- Cells under their header's names, trimmed and in NFC. Columns that the run never reads stay empty.
    The formats that declare types write a missing value as ?. -#}
{% import "files/cell_text.sql" as cell %}
SELECT
{% for name, place, is_used in columns %}
    {% set text = cell.clean("cell_{}".fill(place)) %}
    {{ "CAST(NULL AS VARCHAR)" if not is_used else "nullif({}, '?')".fill(text) if has_types else text }} AS {{ name | identifier }}{{ "" if loop.last else "," }}
{% endfor %}
FROM {{ body }}
