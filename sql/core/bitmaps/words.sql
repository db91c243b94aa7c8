{#- Bitmaps. A table of them has the columns (itemset, block, w0 .. wN): in each word, 63 bits stand for 63
    baskets, since the 64th is the sign. A block's number ends in its baskets' doublings. Rows of zeros are
    not stored. Where the engine has fast bit strings, a row's words are joined into one, w0. -#}

{% macro block(words, part) -%}
({{ d.int_div("position", 63 * words) }} * {{ part.of }} + {{ part.number }}) * 64 + doublings
{%- endmacro %}

{#- Aggregates that make a row from its words. -#}
{% macro row_of(word, position, words) -%}
{% set offset %}{{ position }} % {{ 63 * words }}{% endset %}
{% if d.HAS_BIT_STRINGS %}
    bit_or(CAST(CAST({{ word }} AS BIT(63)) AS BIT({{ 63 * words }})) >> {{ offset }}) AS w0
{%- else %}
{% for n in range(words) %}
    bit_or(CASE WHEN {{ offset }} = {{ 63 * n }} THEN {{ word }} ELSE 0 END) AS w{{ n }}{{ "" if loop.last else "," }}
{% endfor %}
{%- endif %}
{%- endmacro %}

{% macro _common(tables, n) %}{{ tables | each("{}.w" ~ n) | joined(" & ") }}{% endmacro %}

{#- The AND of these bitmaps' rows: as the columns of a row. -#}
{% macro anded(tables, words) -%}
{% for n in range(1 if d.HAS_BIT_STRINGS else words) %}
        {{ _common(tables, n) }} AS w{{ n }}{{ "" if loop.last else "," }}
{% endfor %}
{%- endmacro %}

{#- A row's words as a list. -#}
{% macro listed(words) -%}
{% set each_word -%}
{% for n in range(words) %}
{% if d.HAS_BIT_STRINGS %}CAST(CAST(substring(w0, {{ 63 * n + 1 }}, 63) AS BIT(63)) AS BIGINT)
{%- else %}w{{ n }}{% endif %}{{ "" if loop.last else ", " }}
{%- endfor %}
{%- endset %}
{{ d.list(each_word) }}
{%- endmacro %}

{% macro holds_any(words) -%}
{% if d.HAS_BIT_STRINGS %}w0 <> CAST(0 AS BIT({{ 63 * words }}))
{%- else %}({{ range(words) | each("w{}") | joined(" | ") }}) <> 0{% endif %}
{%- endmacro %}

{#- How many baskets all these bitmaps hold. -#}
{% macro count(tables, words, is_merged) -%}
CAST(sum(
{%- if is_merged %}CAST({% endif %}
{% if d.HAS_BIT_STRINGS %}

        CAST(bit_count({{ _common(tables, 0) }}) AS INTEGER)
{%- else %}
{% for n in range(words) %}

        {{ "+ " if n else "" }}{{ d.ones(_common(tables, n)) }}
{%- endfor %}
{%- endif %}
{% if is_merged %} AS BIGINT) << CAST({{ tables[0] }}.block % 64 AS INTEGER){% endif +%}
    ) AS BIGINT)
{%- endmacro %}

{#- The wanted itemsets that have this many parts, beside each part's bitmap. -#}
{% macro joined_parts(bitmaps, wanted, tables) -%}
FROM {{ bitmaps }} AS b1
JOIN (
    SELECT * FROM {{ wanted }} WHERE {{ d.len("parts") }} = {{ tables | length }}
) AS wanted ON {{ d.at("wanted.parts", 1) }} = b1.itemset
{% for table in tables[1:] %}
JOIN {{ bitmaps }} AS {{ table }}
    ON {{ d.same_pair(table ~ ".itemset", table ~ ".block", d.at("wanted.parts", loop.index + 1), "b1.block") }}
{% endfor %}
{%- endmacro %}
