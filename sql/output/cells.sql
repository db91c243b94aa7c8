{#- A table's values as a format can hold them. In CSV and workbooks a list is a JSON array. In CSV, text
    that a spreadsheet would run as a formula gets an apostrophe in front. -#}
SELECT
{% for column, heading in columns %}
    {% set value = column.name | identifier %}
    {% if column.kind == "float" and format != "csv" %}
    CASE WHEN isfinite({{ value }}) THEN {{ value }} END
    {%- elif format == "json" or column.is_number or column.kind == "boolean" %}
    {{ value }}
    {%- elif column.kind == "list" %}
    CAST(to_json({{ value }}) AS VARCHAR)
    {%- elif format == "csv" %}
    CASE WHEN regexp_matches(CAST({{ value }} AS VARCHAR), {{ formula | literal }}) THEN '''' ELSE '' END || CAST({{ value }} AS VARCHAR)
    {%- else %}
    CAST({{ value }} AS VARCHAR)
    {%- endif %} AS {{ heading | identifier }}{{ "" if loop.last else "," }}
{% endfor %}
FROM {{ rows }} AS rows
