{#- Cells under their header's names, trimmed and in NFC. Columns that the run never reads stay empty. -#}
{% import "files/macros.sql" as cell %}
SELECT
{% for name, place, is_used in columns %}
    {{ cell.clean("cell_{}".fill(place)) if is_used else "CAST(NULL AS VARCHAR)" }} AS {{ name | identifier }}{{ "" if loop.last else "," }}
{% endfor %}
FROM {{ body }}
