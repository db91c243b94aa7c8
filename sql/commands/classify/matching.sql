{#- Finds the first rule that each basket matches. Baskets are bits, in rows of 8 words as in bitmaps/words.sql. -#}
{% import "bitmaps/words.sql" as bits %}

{% macro _each_item(has_class) -%}
{{ d.each(m.with_last("antecedent", "class_item") if has_class else "antecedent") }}
{%- endmacro %}

{#- Reads: rules.
    Makes: code, item.
    A row is an item that some rule names. -#}
{% macro vocabulary(rules, has_class) %}
SELECT CAST(row_number() OVER (ORDER BY item ASC) AS INTEGER) AS code, item
FROM (SELECT {{ _each_item(has_class) }} AS item FROM {{ rules }} AS rules) AS named
GROUP BY item
{% endmacro %}

{#- These two are for bitmaps/packed.sql. -#}
{% macro items_held(layout, baskets, vocabulary) %}
SELECT code AS itemset, {{ bits.word_and_bit("basket") }}
{% set text = m.as_text("item", layout.item_column) %}
{% set spellings %}{{ d.each(d.list(text ~ ", " ~ m.whole_as_text("item"))) }}{% endset %}
FROM (
    SELECT *, {{ spellings if layout.item_column.kind == "float" else text }} AS spelling
    FROM {{ layout.entries }} AS entries
) AS entries
JOIN {{ d.smaller_side(vocabulary) }} AS vocabulary ON vocabulary.item = spelling
JOIN {{ baskets }} AS baskets ON true{{ m.and_same_key(layout, "entries", "baskets") }}
{% endmacro %}

{% macro all_held(baskets) %}
SELECT 0 AS itemset, {{ bits.word_and_bit("basket") }} FROM {{ baskets }} AS baskets
{% endmacro %}

{#- Each rule's codes, with the first repeated until all have as many, so that one statement matches them all.

    Reads: rules, vocabulary.
    Makes: place, rank, parts.
    A row is one rule. -#}
{% macro coded(rules, vocabulary, has_class, longest) %}
{% set parts -%}
{% for n in range(1, longest + 1) %}
coalesce({{ d.at("codes", n) }}, {{ d.at("codes", 1) }}){{ "" if loop.last else ", " }}
{%- endfor %}
{%- endset %}
SELECT row_number() OVER (ORDER BY rank ASC) AS place, rank, {{ d.list(parts) }} AS parts
FROM (
    SELECT rank, {{ d.gather("code") }} AS codes
    FROM (SELECT rank, {{ _each_item(has_class) }} AS item FROM {{ rules }} AS rules) AS named
    JOIN {{ vocabulary }} USING (item)
    GROUP BY rank
) AS gathered
{% endmacro %}

{% macro longest(rules) %}
SELECT greatest(max({{ d.len("antecedent") }}), 1) AS length FROM {{ rules }} AS rules
{% endmacro %}

{#- For a batch of rules, the waiting baskets that each is the first to match.

    rank  matches        rank  word
    1     0110      ->   1     0110
    2     0011           2     0001

    Reads: coded, bitmaps, waiting.
    Makes: rank, block, place, word.
    A row is one word of baskets, of which the rule is first for some. -#}
{% macro firsts(coded, bitmaps, waiting, longest, first, last) %}
{% set tables = range(1, longest + 1) | each("b{}") %}
{% set batch %}(SELECT * FROM {{ coded }} WHERE place BETWEEN {{ first }} AND {{ last }}){% endset %}
WITH anded AS (
    SELECT rank, b1.block,
{{ bits.anded(tables + ["waiting"], 8) }}
    {{ bits.joined_parts(bitmaps, batch, tables) }}
    JOIN {{ waiting }} AS waiting ON waiting.block = b1.block
    {{ d.ONCE_A_ROW }}
),
words AS (
    SELECT rank, block, {{ d.each_placed("words", "word") }}
    FROM (SELECT rank, block, {{ bits.listed(8) }} AS words FROM anded WHERE {{ bits.holds_any(8) }}) AS listed
)
SELECT *
FROM (
    SELECT rank, block, place, word & ~coalesce(bit_or(word) OVER earlier, 0) AS word
    FROM words
    WHERE word <> 0
    WINDOW earlier AS (PARTITION BY block, place ORDER BY rank ASC ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING)
) AS fresh
WHERE word <> 0
{% endmacro %}

{#- Reads: everyone, firsts.
    Makes: block, wn.
    A row is one block of baskets, of which some have no rule yet. -#}
{% macro waiting(everyone, firsts) %}
SELECT * FROM (
    SELECT block
{% for name in bits.columns(8).split() %}
    {% set word = sql(name) %}
        , coalesce(everyone.{{ word }} & ~taken.{{ word }}, everyone.{{ word }}) AS {{ word }}
{% endfor %}
    FROM {{ everyone }} AS everyone
    LEFT JOIN (
        SELECT block,
{{ bits.row_of("word", "position", 8) }}
        FROM (
            SELECT block, word, CAST((place - 1) * {{ d.WORD_BITS }} AS INTEGER) AS position FROM {{ firsts }}
        ) AS words
        GROUP BY block
    ) AS taken USING (block)
) AS rest
WHERE {{ bits.holds_any(8) }}
{% endmacro %}

{#- Each of these baskets with the rank of its first rule, or NULL. A block's number ends in six bits of doublings. -#}
{% macro decided(baskets, firsts) %}
SELECT baskets.*, rank
FROM {{ baskets }} AS baskets
LEFT JOIN (
    SELECT rank, ({{ d.int_div("block", 64) }} * 8 + place - 1) * {{ d.WORD_BITS }} + offset_in_word AS basket
    FROM {{ bits.set_bits(firsts) }} AS matches
) AS matched USING (basket)
{% endmacro %}
