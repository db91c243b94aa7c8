{#- A time in a form that a limit can be added to exactly, and alike in every session. -#}

{#- A FLOAT or DOUBLE as the decimal that it prints as, so that 1700000000.4 is exactly 0.3 after 1700000000.1.
    It is counted in units of the limit's first digit, which suits times of any size. Beyond 1e19 such units, no
    two times are within the limit, and only their order is kept. -#}
{% macro in_units(limit) -%}
{% set text = "CAST(time AS VARCHAR)" %}
CASE
            WHEN abs(time) > {{ m.real(limit.largest | literal) }}
                THEN CAST(sign(time) * 50000000000000000000 + 100 * CAST(element AS BIGINT) AS {{ limit.type }})
            WHEN abs(time) < {{ m.real(limit.smallest | literal) }} THEN 0
            ELSE CAST(concat(
                split_part({{ text }}, 'e', 1), 'e',
                coalesce(TRY_CAST(split_part({{ text }}, 'e', 2) AS INTEGER), 0) - ({{ limit.power }})
            ) AS {{ limit.type }})
        END
{%- endmacro %}

{% macro moment(time, limit) -%}
{% if limit.is_zero %}element
{%- elif time.kind == "float" %}{{ in_units(limit) }}
{%- elif time.is_number %}CAST(time AS {{ limit.type }})
{%- elif time.is_zoned %}CASE
            WHEN isfinite(time) THEN make_timestamp(epoch_us(time))
            ELSE CAST(CAST(time AS VARCHAR) AS TIMESTAMP)
        END
{%- else %}time{% endif %}
{%- endmacro %}
