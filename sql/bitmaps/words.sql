{#- Bitmaps. A table of them has the columns (itemset, block, w0 .. wN): in each word, 63 bits stand for 63
    baskets, since the 64th is the sign. A block's number ends in its baskets' doublings. Rows of zeros are
    not stored. -#}

{% macro block(words, part) -%}
({{ d.int_div("position", 63 * words) }} * {{ part.of }} + {{ part.number }}) * 64 + doublings
{%- endmacro %}

{% macro common(tables, word) -%}
{% for table in tables %}{{ table }}.w{{ word }}{{ "" if loop.last else " & " }}{% endfor %}
{%- endmacro %}

{#- How many baskets all these bitmaps hold. -#}
{% macro count(tables, words, is_merged) -%}
CAST(sum(
{%- if is_merged %}CAST({% endif %}
{% for word in range(words) %}

        {{ "+ " if word else "" }}{{ d.ones(common(tables, word)) }}
{%- endfor %}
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
