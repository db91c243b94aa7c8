{#- Finds the first rule that each basket matches. Baskets are bits, in rows of 8 words as in bitmaps/words.sql. -#}
{% import "bitmaps/words.sql" as bits %}

{% macro _items(has_class) %}antecedent{{ " || [class_item]" if has_class else "" }}{% endmacro %}

{#- Reads: rules.
    Makes: code, item.
    A row is an item that some rule names. -#}
{% macro vocabulary(rules, has_class) %}
SELECT CAST(row_number() OVER (ORDER BY item ASC) AS INTEGER) AS code, item
FROM (SELECT DISTINCT unnest({{ _items(has_class) }}) AS item FROM {{ rules }})
{% endmacro %}

{#- These two are for bitmaps/packed.sql. -#}
{% macro items_held(layout, baskets, vocabulary) %}
SELECT code AS itemset, {{ bits.word_and_bit("basket") }}
{% set text = m.as_text("item", layout.item_column) %}
{% set spellings %}unnest([{{ text }}, {{ m.whole_as_text("item") }}]){% endset %}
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
SELECT
    row_number() OVER (ORDER BY rank ASC) AS place, rank,
    list_resize({{ d.gather_set("code") }}, {{ longest }}, min(code)) AS parts
FROM (SELECT rank, unnest({{ _items(has_class) }}) AS item FROM {{ rules }})
JOIN {{ vocabulary }} USING (item)
GROUP BY rank
{% endmacro %}

{% macro longest(rules) %}
SELECT coalesce(max(len(antecedent)), 1) AS length FROM {{ rules }}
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
{% for n in range(8) %}
        , w{{ n }} & ~coalesce(bit_or(word) FILTER (WHERE place = {{ n + 1 }}), 0) AS w{{ n }}
{% endfor %}
    FROM {{ everyone }}
    LEFT JOIN {{ firsts }} USING (block)
    GROUP BY block, {{ range(8) | each("w{}") | joined }}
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
