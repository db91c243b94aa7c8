{#- With `time`, and with each `allow_for`, baskets are also compared only with others of their week, or of their value.
    The baskets of one segment, band and value are a cell.

    An itemset is in very many cells, and a join pays for each row. So a band's cells stand side by side,
    16 to a block. -#}
{% set SLOTS, LEAST = range(16), 5 %}

{#- A basket with no item is in no band of sizes. A stray date, before `first`, is as good as none.

    Reads: layout.rows, segments, baskets.
    Makes: basket, segment, band, day_number, allowed_n, is_mixed.
    A row is one basket; `basket` is NULL if it has no frequent item. -#}
{% macro places(layout, segments, baskets, has_sizes) %}
{% set key %}{{ m.leading("segment", layout.segments) }}{{ m.numbered("key", layout.keys) }}{% endset %}
{% set allowed = range(1, layout.allowed | length + 1) | each("allowed_{}") %}
SELECT
    basket, segments.segment, {{ "band" if has_sizes else "9 AS band" }}, {{ allowed | each("{}, ") | joined("") }}
{% if layout.calendar %}
    CASE WHEN basket_day >= {{ layout.calendar.first.number }} THEN basket_day END AS day_number,
{% endif %}
    is_mixed
FROM (
    SELECT
        {{ key }}, {{ "min(basket_day) AS basket_day," if layout.calendar else "" }}
{% for name in allowed %}
        min({{ d.text(name) }}) AS {{ name }},
{% endfor %}
        false{% for name in allowed %} OR min({{ d.text(name) }}) < max({{ d.text(name) }}){% endfor %} AS is_mixed
    FROM (
        SELECT DISTINCT {{ ([key] + allowed + (["basket_day"] if layout.calendar else [])) | joined }}
        FROM {{ layout.rows }} AS rows
        WHERE {{ m.has_key(layout) }}
    ) AS different
    GROUP BY {{ key }}
) AS placed
JOIN {{ segments }} AS segments ON true{{ m.and_same_segment(layout, "placed", "segments") }}
{{ "" if has_sizes else "LEFT " }}JOIN {{ baskets }} AS baskets
    ON baskets.segment = segments.segment{{ m.and_same_key(layout, "placed", "baskets") }}
{% endmacro %}

{% macro mixed(places) %}
SELECT 1 AS found FROM {{ places }} WHERE is_mixed LIMIT 1
{% endmacro %}

{#- Cells of under LEAST baskets are joined. Small weeks join their neighbours, that many baskets at a time, since a
    launch or a promotion spans several. Other values have no neighbours, so a band's small ones make one cell.

    Reads: places.
    Makes: basket, block, slot, band, peers.
    A row is one basket. `peers` is the number of other baskets in its cell. -#}
{% macro of_baskets(places, column, days) %}
{% set value = d.int_div(column, days) if days else column %}
WITH sized AS (
    SELECT segment, band, {{ value }} AS value, count(*) AS size FROM {{ places }} GROUP BY 1, 2, 3
),
grouped AS (
    {% set so_far -%}
    sum(size) OVER (PARTITION BY segment, band, size < {{ LEAST }} ORDER BY value ASC NULLS LAST)
    {%- endset %}
    {% set joined = d.div(so_far ~ " - size", LEAST) if days else 0 %}
    SELECT *, CASE WHEN size < {{ LEAST }} THEN {{ joined }} ELSE -{{ so_far }} END AS lot
    FROM sized
),
numbered AS (
    SELECT
        segment, band, value,
        CAST(dense_rank() OVER (PARTITION BY segment, band ORDER BY lot ASC) - 1 AS INTEGER) AS cell,
        CAST(sum(size) OVER (PARTITION BY segment, band, lot) - 1 AS INTEGER) AS peers
    FROM grouped
),
cells AS (
    SELECT *, dense_rank() OVER (ORDER BY segment ASC, band ASC, {{ d.int_div("cell", SLOTS | length) }} ASC) AS block
    FROM numbered
)
SELECT basket, CAST(block AS INTEGER) AS block, cell % {{ SLOTS | length }} AS slot, band, peers
FROM (SELECT basket, segment, band, {{ value }} AS own FROM {{ places }}) AS places
JOIN cells USING (segment, band)
WHERE {{ d.same("own", "value") }} AND peers > 0
{% endmacro %}

{#- The itemsets, their sides, and every single item. -#}
{% macro parts(itemsets, lattice, salt) %}
SELECT id, codes, count FROM {{ lattice }}
WHERE {{ d.len("codes") }} = 1 OR id IN (
    SELECT {{ m.fingerprint(m.chosen("codes", "mask"), salt) }}
    FROM (SELECT codes, {{ d.each_number(3, m.full_mask("codes")) }} AS mask FROM {{ itemsets }} AS itemsets) AS masks
)
{% endmacro %}

{#- Reads: cells.
    Makes: block, band, peers_n.
    A row is one block. -#}
{% macro blocks(cells) %}
SELECT
    block, band
{% for n in SLOTS %}
    , {{ m.real("max(CASE WHEN slot = " ~ n ~ " THEN peers ELSE 1 END)") }} AS peers_{{ n }}
{% endfor %}
FROM (SELECT DISTINCT block, band, slot, peers FROM {{ cells }}) AS cells
GROUP BY block, band
{% endmacro %}

{#- Reads: occurrences, cells, wanted.
    Makes: id, block, count_n.
    A row is one itemset in one block. -#}
{% macro counts(occurrences, cells, wanted) %}
SELECT itemset AS id, block, {{ SLOTS | each("count_{}") | joined }}
FROM (
    SELECT
        id, block
{% for n in SLOTS %}
        , CAST(count(*) FILTER (WHERE slot = {{ n }}) AS INTEGER) AS count_{{ n }}
{% endfor %}
    FROM {{ occurrences }} JOIN {{ cells }} USING (basket)
    GROUP BY id, block
) AS counted
JOIN {{ wanted }} USING (id)
{% endmacro %}

{#- An expression: a * b / (n - 1), added up over a block. -#}
{% macro products() -%}
({% for n in SLOTS %}{{ m.real("x.count_" ~ n) }} * y.count_{{ n }} / peers_{{ n }}{{ "" if loop.last else "
            + " }}{% endfor %})
{%- endmacro %}

{#- x / (n - 1), added up over the cells, in billionths. -#}
{% macro own(counts, blocks) %}
SELECT
    id, sum(0
{% for n in SLOTS %}
        + count_{{ n }} * {{ m.billionths("1 / peers_" ~ n) }}
{% endfor %}
    ) AS own
FROM {{ counts }} JOIN {{ blocks }} USING (block)
GROUP BY id
{% endmacro %}

{#- The same for all the frequent pairs, straight from the baskets. -#}
{% macro own_of_pairs(baskets, cells, lattice, salt) %}
{% set pairs %}(SELECT id, codes FROM {{ lattice }} WHERE {{ d.len("codes") }} = 2){% endset %}
{% set paired %}(
    SELECT min(share) AS id, {{ d.gather_set("code") }} AS codes
    FROM (SELECT basket, {{ d.each("codes") }} AS code FROM {{ baskets }}) AS entries
    JOIN (SELECT basket, {{ m.billionths("1 / " ~ m.real("peers")) }} AS share FROM {{ cells }}) AS shares
        USING (basket)
    WHERE code IN (SELECT {{ d.each("codes") }} FROM {{ pairs }} AS pairs)
    GROUP BY basket
){% endset %}
SELECT pairs.id, sum(held.id) AS own
FROM {{ m.pairs_in(paired, salt) }} AS held
JOIN {{ d.smaller_side("(SELECT id FROM " ~ pairs ~ " AS pairs)") }} AS pairs ON pairs.id = held.pair
GROUP BY pairs.id
{% endmacro %}

{#- Each itemset against the best of its explanations in these tables, which tested.sql made.

    Reads: tables.
    Makes: id, segment, length, count, expected, strength, proof.
    A row is one itemset. -#}
{% macro best(tables) %}
{% from "lib/relations.sql" import together %}
SELECT id, segment, length, count, max(expected) AS expected, min(strength) AS strength, min(proof) AS proof
FROM ({{ together(tables) }}) AS explained
GROUP BY id, segment, length, count
{% endmacro %}

{% macro explained(without, findings) %}
SELECT count(*) AS total FROM {{ without }} AS others
WHERE NOT EXISTS (SELECT 1 FROM {{ findings }} AS findings WHERE findings.itemset = others.id)
{% endmacro %}
