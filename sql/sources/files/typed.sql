{#- Each text column, read in the one way that fits all its values. A key that gets a type for a
    predicate keeps its text too. -#}
{% import "files/cell_text.sql" as cell %}
SELECT
{% for name, reading in readings.items() %}
    {% set text = cell.present(name | identifier) %}
    {% if reading == "text" %}
    {{ name | identifier }}
    {%- elif reading == "point" %}
    {{ cell.number(text, ".", ",") }}
    {%- elif reading == "comma" %}
    CASE
        WHEN {% if has_real_numbers %}contains({{ text }}, ','){% else %}true{% endif +%}
            THEN {{ cell.number(text, ",", ".") }}
        ELSE {{ cell.number(text, ".", ",") }}
    END
    {%- elif reading == "time" %}
    {{ cell.time_of_day(text) }}
    {%- elif reading == "given_date" %}
    {{ cell.given_date(text, date_format) }}
    {%- elif reading in ("day_first", "month_first") %}
    {{ cell.slashed_time(text, "%d/%m" if reading == "day_first" else "%m/%d") }}
    {%- elif reading == "zoned" %}
    CAST({{ cell.with_offset(text) }} AS TIMESTAMPTZ)
    {%- else %}
    CAST({{ text }} AS {{ "BIGINT" if reading == "integer" else sql(reading.upper()) }})
    {%- endif %} AS {{ name | identifier }}{{ "" if loop.last else "," }}
{% endfor %}
{% for name, copy in key_texts.items() %}
    , texts.{{ name | identifier }} AS {{ copy | identifier }}
{% endfor %}
FROM {{ texts }} AS texts
