{#- A table's values as a format can hold them. In CSV and workbooks a list is a JSON array. In CSV, text
    that a spreadsheet would run as a formula gets an apostrophe in front. -#}
SELECT
{% for cell in cells %}
    {% set column, value = cell.column, cell.column.name | identifier %}
    {% set text = d.text(value) %}
    {% if format == "parquet" and cell.parquet_type == column.type %}
    {{ value }}
    {%- elif format == "parquet" %}
    CAST({{ value }} AS {{ cell.parquet_type }})
    {%- elif column.kind == "float" and format != "csv" and not cell.is_key %}
    CASE WHEN isfinite({{ value }}) THEN {{ value }} END
    {%- elif format == "json" or column.is_number or column.kind == "boolean" %}
    {{ value }}
    {%- elif column.kind == "list" %}
    CAST(to_json({{ value }}) AS VARCHAR)
    {%- elif format == "csv" %}
    CASE WHEN regexp_matches({{ text }}, {{ formula | literal }}) THEN '''' ELSE '' END || {{ text }}
    {%- else %}
    {{ text }}
    {%- endif %} AS {{ cell.heading | identifier }}{{ "" if loop.last else "," }}
{% endfor %}
FROM {{ rows }} AS rows
