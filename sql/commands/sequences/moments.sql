{#- A time in a form that a limit can be added to exactly, and alike in every session. -#}

{#- A FLOAT or DOUBLE as the decimal that it prints as, so that 1700000000.4 is exactly 0.3 after 1700000000.1.
    It is counted in units of the limit's first digit, which suits times of any size. Beyond 1e19 such units, no
    two times are within the limit, and only their order is kept. -#}
{% macro in_units(limit) -%}
{% set text = "lower(" ~ d.text("time") ~ ")" %}
CASE
                WHEN abs(time) > {{ m.real(limit.largest | literal) }} THEN CAST(
                    CASE WHEN time > 0 THEN {{ 5 * 10 ** 19 }} ELSE -{{ 5 * 10 ** 19 }} END
                        + 100 * CAST(element AS BIGINT) AS {{ limit.type }}
                )
                WHEN abs(time) < {{ m.real(limit.smallest | literal) }} THEN CAST(0 AS {{ limit.type }})
                ELSE CAST(concat(split_part({{ text }}, 'e', 1), 'e', {{ d.text(
                    "coalesce(CAST(nullif(split_part(" ~ text ~ ", 'e', 2), '') AS INTEGER), 0) - (" ~ limit.power ~ ")"
                ) }}) AS {{ limit.type }})
            END
{%- endmacro %}

{% macro moment(time, limit) -%}
{% if limit.is_zero %}element
{%- elif time.kind == "float" %}{{ in_units(limit) }}
{%- elif time.is_number %}CAST(time AS {{ limit.type }})
{%- elif time.is_zoned %}{{ d.in_utc("time") }}
{%- elif time.kind == "date" %}{{ d.timestamp("time") }}
{%- else %}time{% endif %}
{%- endmacro %}

{% macro interval(parts) %}{{ d.interval(**parts) }}{% endmacro %}
