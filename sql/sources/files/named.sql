{#- Cells under their header's names, trimmed and in NFC. Columns that the run never reads keep only the rows that
    advice/sample.sql takes.
    The formats that declare types write a missing value as ?. A column that the file lacks comes from its path.

    Reads: body.
    Makes: the file's columns.
    A row is one row of the file. -#}
{% import "files/cell_text.sql" as cell %}
SELECT
{% for name, place, from_path, is_used in columns %}
    {% set text = cell.clean("cell_" ~ (place or 0)) %}
    {% if not place %}
    {{ cell.given(from_path) }}
    {%- elif not is_used %}
    CASE WHEN row_number <= {{ head }} OR row_number % 10000 < 205 THEN {{ text }} END
    {%- elif has_types %}
    nullif({{ text }}, '?')
    {%- else %}
    {{ text }}
    {%- endif %} AS {{ name | identifier }}{{ "" if loop.last else "," }}
{% endfor %}
FROM {{ body }}
