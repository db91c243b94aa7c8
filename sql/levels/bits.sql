{#- Bitmaps. A table of them has the columns (itemset, block, w0 .. wN): in each word, 63 bits stand for 63
    baskets, since the 64th is the sign. A block's number ends in its baskets' power. Rows of zeros are
    not stored. -#}

{% macro block(words, part) -%}
(position // {{ 63 * words }} * {{ part.of }} + {{ part.number }}) * 64 + power
{%- endmacro %}

{#- Joining on one number, made from two tables, leaves the planner only the join order that works. -#}
{% macro slot(itemset, block) %}(CAST({{ itemset }} AS BIGINT) << 32) + {{ block }}{% endmacro %}

{% macro common(tables, word) %}{{ tables | each("{{}}.w{}".fill(word)) | joined(" & ") }}{% endmacro %}

{#- How many baskets all these bitmaps hold. -#}
{% macro count(tables, words, is_merged) -%}
CAST(sum(
{%- if is_merged %}CAST({% endif %}
{% for word in range(words) %}

        {{ "+ " if word else "" }}CAST(bit_count({{ common(tables, word) }}) AS SMALLINT)
{%- endfor %}
{% if is_merged %} AS BIGINT) << ({{ tables[0] }}.block & 63){% endif +%}
    ) AS BIGINT)
{%- endmacro %}

{#- The wanted itemsets that have this many parts, beside each part's bitmap. -#}
{% macro joined_parts(bitmaps, wanted, tables) -%}
FROM {{ bitmaps }} AS b1
JOIN (SELECT * FROM {{ wanted }} WHERE len(parts) = {{ tables | length }}) AS wanted ON wanted.parts[1] = b1.itemset
{% for table in tables[1:] %}
JOIN {{ bitmaps }} AS {{ table }} ON {{ slot("{}.itemset".fill(table), "{}.block".fill(table)) }} = {{ slot("wanted.parts[{}]".fill(loop.index + 1), "b1.block") }}
{% endfor %}
{%- endmacro %}
