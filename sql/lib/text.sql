{#- Users' values as text, and text as their values. -#}

{#- Text that is the same in every session. -#}
{% macro as_text(value, column) -%}
{% if column.is_zoned %}{{ d.utc_text(value) }}
{%- elif not column.type %}{{ d.any_text(value) }}
{%- else %}{{ d.text(value) }}{% endif %}
{%- endmacro %}

{#- Text as a column's value, or NULL. A plain cast would round '1.5' to the item 2. -#}
{% macro exact_cast(text, column) -%}
{% set cast = text if column.kind == "text" else d.as_item(text, column) %}
{% if column.kind in ("integer", "decimal") %}
CASE WHEN {{ m.real(cast) }} = {{ m.real(d.try_number(text)) }} THEN {{ cast }} END
{%- else %}{{ cast }}{% endif %}
{%- endmacro %}

{#- A value as it goes into rule_id. With its length in front, no text can be mistaken for two. -#}
{% macro token(value) -%}
{% set length %}length({{ d.text(value) }}){% endset %}
coalesce({{ d.text(length) }} || ':' || {{ d.text(value) }}, '-')
{%- endmacro %}

{#- The start of an id's text: a token for each segment, with a comma after it. -#}
{% macro segment_tokens(layout, names=none) -%}
{% for column in layout.segment_columns %}
{{ token(as_text(names[loop.index0] if names else "segment_" ~ loop.index, column)) }},
{% endfor %}
{%- endmacro %}

{% macro key_text(layout) -%}
concat_ws(', '{% for n in range(1, layout.keys + 1) %}, {{ d.text("key_" ~ n) }}{% endfor %})
{%- endmacro %}

{#- The item that stands for a column's value: aisle=drinks. -#}
{% macro column_item(name, value) %}{{ (name + "=") | literal }} || {{ d.text(value) }}{% endmacro %}

{#- Items that share a label print with their id. -#}
{% macro printed_name(item_text=d.text("item")) -%}
CASE WHEN count(*) OVER (PARTITION BY label) > 1 THEN concat(label, ' [', {{ item_text }}, ']') ELSE label END
{%- endmacro %}

{#- A relation (item, value): the text that a column holds on most of each item's rows. -#}
{% macro commonest(column, rows) -%}
(
    SELECT item, value
    FROM (
        SELECT *, row_number() OVER (PARTITION BY item ORDER BY times DESC, value DESC) AS place
        FROM (
            SELECT item, {{ d.text(column) }} AS value, count(*) AS times
            FROM {{ rows }} AS rows
            WHERE {{ column }} IS NOT NULL
            GROUP BY 1, 2
        ) AS counted
    ) AS ranked
    WHERE place = 1
)
{%- endmacro %}

{#- A float as text, with 7 for 7.0. A frame turns whole numbers into floats in any column that has an empty cell. -#}
{% macro whole_as_text(value) -%}
{% set whole %}CAST({{ value }} AS BIGINT){% endset %}
CASE WHEN {{ value }} = floor({{ value }}) AND abs({{ value }}) < 1e18 THEN {{ d.text(whole) }}
            ELSE {{ d.text(value) }} END
{%- endmacro %}

{#- A number of 0 or more, with one decimal place. -#}
{% macro in_tenths(number) -%}
{% set tenths = m.nearest("10 * " ~ number, "BIGINT") %}
concat({{ d.text(d.int_div(tenths, 10)) }}, '.', {{ d.text(tenths ~ " % 10") }})
{%- endmacro %}

{% macro in_percent(share) -%}
CASE WHEN {{ share }} < 0.01 THEN 'under 1%' ELSE concat({{ d.text(m.nearest("100 * " ~ share)) }}, '%') END
{%- endmacro %}
