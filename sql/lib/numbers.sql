{#- Arithmetic that is exact, and the same on every engine. -#}

{#- PostgreSQL would divide two integers as integers. -#}
{% macro real(number) %}CAST({{ number }} AS {{ d.DOUBLE }}){% endmacro %}

{#- Thresholds are fractions, compared in 128-bit integers: no rounding can move a boundary. -#}
{% macro big(number) %}CAST({{ number }} AS {{ d.BIG }}){% endmacro %}

{% macro at_least(part, whole, share) -%}
{{ big(part) }} * {{ share.denominator }} >= {{ big(whole) }} * {{ share.numerator }}
{%- endmacro %}

{% macro lift_at_least(both, left, right, total, lift) -%}
{% set observed %}{{ big(both) }} * {{ total }}{% endset %}
{% set by_chance %}{{ big(left) }} * {{ right }}{% endset %}
{{ at_least(observed, by_chance, lift) }}
{%- endmacro %}

{#- total * numerator / denominator, rounded up. -#}
{% macro ceiling(total, numerator, denominator) -%}
{% set raised %}{{ big(total) }} * {{ numerator }} + {{ denominator }} - 1{% endset %}
CAST({{ d.div(raised, denominator) }} AS BIGINT)
{%- endmacro %}

{% macro share_of(total, share) %}{{ ceiling(total, share.numerator, share.denominator) }}{% endmacro %}

{% macro exact_sum(value, type) -%}
CAST(coalesce(sum(CAST({{ value }} AS {{ type }})), 0) AS {{ type }})
{%- endmacro %}

{#- The number with only this bit set. -#}
{% macro bit(place) %}(CAST(1 AS BIGINT) << CAST({{ place }} AS INTEGER)){% endmacro %}

{#- An aggregate: the number with a bit set for each of these places. -#}
{% macro bits_of(place) %}bit_or({{ bit(place) }}){% endmacro %}

{#- The baskets in a group. Where identical baskets are merged, a row stands for 2 ^ doublings of them. -#}
{% macro count_baskets(is_merged) -%}
{% if is_merged %}CAST(sum({{ bit("doublings") }}) AS BIGINT){% else %}count(*){% endif %}
{%- endmacro %}

{#- Fractions are summed in whole units, so that the order of adding, which varies, cannot show in a result. -#}
{% set UNIT = 16777216 %}

{#- A basket's weight is shared among the companions that an item has in it, so that large baskets say less. -#}
{% macro basket_weight() -%}
{% set companions %}greatest({{ d.len("codes") }} - 1, 1){% endset %}
{{ d.int_div(UNIT, companions) }} * {{ bit("doublings") }}
{%- endmacro %}

{#- The type in which users get a sum of this column. It is empty for a decimal, which stays one. -#}
{% macro type_of_sum(column) -%}
{{ {"integer": "BIGINT", "float": d.DOUBLE, "text": d.DOUBLE}.get(column.kind, "") }}
{%- endmacro %}

{#- One cell's term in the log of a likelihood ratio. -#}
{% macro log_ratio(seen, predicted) -%}
CASE WHEN {{ seen }} > 0 THEN ({{ seen }}) * ln(({{ seen }}) / greatest({{ predicted }}, 1e-9)) ELSE 0 END
{%- endmacro %}

{#- The date of a day's number; see sources/time/days.sql. -#}
{% macro date_of(day) %}(DATE '0001-01-01' + CAST({{ day }} AS INTEGER)){% endmacro %}

{#- The nearest integer. Engines' own casts differ on a half, or cut the fraction off. -#}
{% macro nearest(number, type="INTEGER") %}CAST(floor({{ number }} + 0.5e0) AS {{ type }}){% endmacro %}

{% macro billionths(number) %}{{ nearest("1e9 * (" ~ number ~ ")", "BIGINT") }}{% endmacro %}

{#- A draw from 0 up to 1, which depends only on these two integers. -#}
{% macro lot(one, other) -%}
{% set digits %}substring(md5(concat({{ d.text(one) }}, '-', {{ d.text(other) }})), 1, 8){% endset %}
({{ real(d.from_hex(digits)) }} / {{ 2 ** 32 }})
{%- endmacro %}
