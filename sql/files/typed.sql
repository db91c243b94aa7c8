{#- Each text column, read in the one way that fits all its values. -#}
{% import "files/macros.sql" as cell %}
SELECT
{% for name, reading in readings.items() %}
    {% set text = cell.present(name | identifier) %}
    {% if reading == "text" %}
    {{ name | identifier }}
    {%- elif reading == "point" %}
    {{ cell.number(text, ".", ",") }}
    {%- elif reading == "comma" %}
    {{ cell.number(text, ",", ".") }}
    {%- elif reading == "given_date" %}
    strptime({{ text }}, {{ date_format | literal }})
    {%- elif reading in ("day_first", "month_first") %}
    {{ cell.slashed_time(text, "%d/%m" if reading == "day_first" else "%m/%d") }}
    {%- else %}
    CAST({{ text }} AS {{ {"integer": "BIGINT", "boolean": "BOOLEAN", "date": "DATE", "timestamp": "TIMESTAMP", "zoned": "TIMESTAMPTZ"}[reading] }})
    {%- endif %} AS {{ name | identifier }}{{ "" if loop.last else "," }}
{% endfor %}
FROM {{ texts }}
