{#- Bitmaps. A table of them has the columns (itemset, block, w0 .. wN): each word is an integer, whose bits stand
    for baskets. A block's number ends in its baskets' doublings. Rows of zeros are not stored. Where the engine
    has fast bit strings, a row's words of 63 bits are joined into one, w0. -#}

{#- A position as its word's key, which is the word's first position plus doublings, and its bit in that word. -#}
{% macro word_and_bit(position, doublings=0) -%}
{{ position }} - {{ position }} % {{ d.WORD_BITS }} + {{ doublings }} AS word_key,
        CAST(1 AS {{ d.WORD }}) << CAST({{ position }} % {{ d.WORD_BITS }} AS INTEGER) AS bit
{%- endmacro %}

{% macro block(position, doublings, words, part) -%}
({{ d.int_div(position, d.WORD_BITS * words) }} * {{ part.of }} + {{ part.number }}) * 64 + {{ doublings }}
{%- endmacro %}

{#- Aggregates that make a row from its words. -#}
{% macro row_of(word, position, words) -%}
{% set offset %}{{ position }} % {{ d.WORD_BITS * words }}{% endset %}
{% if d.HAS_BIT_STRINGS %}
    bit_or(CAST(CAST({{ word }} AS BIT(63)) AS BIT({{ 63 * words }})) >> CAST({{ offset }} AS INTEGER)) AS w0
{%- else %}
{% for n in range(words) %}
    bit_or(CASE WHEN {{ offset }} = {{ d.WORD_BITS * n }} THEN {{ word }} ELSE 0 END) AS w{{ n }}
    {{- "" if loop.last else "," }}
{% endfor %}
{%- endif %}
{%- endmacro %}

{% macro columns(words) %}{{ range(1 if d.HAS_BIT_STRINGS else words) | each("w{}") | joined(" ") }}{% endmacro %}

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
    SELECT * FROM {{ wanted }} AS wanted WHERE {{ d.len("parts") }} = {{ tables | length }}
) AS wanted ON {{ d.at("wanted.parts", 1) }} = b1.itemset
{% for table in tables[1:] %}
JOIN {{ bitmaps }} AS {{ table }}
    ON {{ d.same_pair(table ~ ".itemset", table ~ ".block", d.at("wanted.parts", loop.index + 1), "b1.block") }}
{% endfor %}
{%- endmacro %}

{#- A relation's rows, once for each bit that is set in `word`, which is at `offset_in_word`. Looking nine bits up
    at once is faster than trying each. -#}
{% macro set_bits(relation) -%}
(
    SELECT pieces.*, start + nth AS offset_in_word
    FROM (
        SELECT words.*, start, CAST((word >> start) & 511 AS INTEGER) AS piece
        FROM {{ relation }} AS words
        CROSS JOIN (
            SELECT CAST(9 * n AS INTEGER) AS start FROM (SELECT {{ d.each_number(0, d.WORD_BITS // 9 - 1) }} AS n) AS n
        ) AS starts
    ) AS pieces
    JOIN (
        SELECT CAST(piece AS INTEGER) AS piece, CAST(nth AS INTEGER) AS nth
        FROM (SELECT {{ d.each_number(1, 511) }} AS piece) AS every
        CROSS JOIN (SELECT {{ d.each_number(0, 8) }} AS nth) AS places
        WHERE (piece & {{ m.bit("nth") }}) <> 0
        {{ d.ONCE_A_ROW }}
    ) AS ones ON ones.piece = pieces.piece
    {{ d.ONCE_A_ROW }}
)
{%- endmacro %}
