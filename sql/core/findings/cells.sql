{#- With `time`, and with each `allow_for`, baskets are also compared only with others of their week, or of their value.
    The baskets of one segment, band and value are a cell. -#}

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

{#- Cells of under 20 baskets are joined. Small weeks join their neighbours, 20 baskets at a time, since what is
    launched or promoted spans several. Other values have no neighbours, so a band's small ones make one cell.

    Reads: places.
    Makes: basket, cell, band, peers.
    A row is one basket. `peers` is the number of other baskets in its cell. -#}
{% macro of_baskets(places, column, days) %}
{% set value = d.int_div(column, days) if days else column %}
WITH sized AS (
    SELECT segment, band, {{ value }} AS value, count(*) AS size FROM {{ places }} GROUP BY 1, 2, 3
),
grouped AS (
    {% set so_far -%}
    sum(size) OVER (PARTITION BY segment, band, size < 20 ORDER BY value ASC NULLS LAST)
    {%- endset %}
    SELECT *, CASE WHEN size >= 20 THEN -{{ so_far }} ELSE {{ d.div(so_far ~ " - size", 20) if days else 0 }} END AS lot
    FROM sized
),
cells AS (
    SELECT
        segment, band, value, CAST(dense_rank() OVER (ORDER BY segment ASC, band ASC, lot ASC) AS INTEGER) AS cell,
        CAST(sum(size) OVER (PARTITION BY segment, band, lot) - 1 AS INTEGER) AS peers
    FROM grouped
)
SELECT basket, cell, band, peers
FROM (SELECT basket, segment, band, {{ value }} AS own FROM {{ places }}) AS places
JOIN cells USING (segment, band)
WHERE {{ d.same("own", "value") }} AND peers > 0
{% endmacro %}

{#- Reads: itemsets, lattice.
    Makes: id, codes, count.
    A row is one of the itemsets, or a side of one; or any single item. -#}
{% macro parts(itemsets, lattice, salt) %}
SELECT id, codes, count FROM {{ lattice }}
WHERE {{ d.len("codes") }} = 1 OR id IN (
    SELECT {{ m.fingerprint(m.chosen("codes", "mask"), salt) }}
    FROM (SELECT codes, {{ d.each_number(3, m.full_mask("codes")) }} AS mask FROM {{ itemsets }} AS itemsets) AS masks
)
{% endmacro %}

{#- Reads: occurrences, cells, wanted.
    Makes: id, cell, band, peers, count.
    A row is one itemset in one cell. -#}
{% macro counts(occurrences, cells, wanted) %}
SELECT itemset AS id, cell, band, peers, count
FROM (
    SELECT id, cell, count(*) AS count FROM {{ occurrences }} JOIN {{ cells }} USING (basket) GROUP BY id, cell
) AS counted
JOIN {{ wanted }} USING (id)
JOIN (SELECT DISTINCT cell, band, peers FROM {{ cells }}) AS sizes USING (cell)
{% endmacro %}

{#- A basket's part in x / (n - 1), in billionths. -#}
{% macro _share() %}CAST(floor(1e9 / {{ m.real("peers") }} + 0.5) AS BIGINT){% endmacro %}

{#- x / (n - 1), added up over the cells. -#}
{% macro own(counts) %}
SELECT id, sum(count * {{ _share() }}) AS own FROM {{ counts }} GROUP BY id
{% endmacro %}

{#- The same for all the frequent pairs, straight from the baskets. -#}
{% macro own_of_pairs(baskets, cells, lattice, salt) %}
{% set frequent %}(
    SELECT min(share) AS id, {{ d.gather_set("code") }} AS codes
    FROM (SELECT basket, {{ d.each("codes") }} AS code FROM {{ baskets }}) AS entries
    JOIN (SELECT basket, {{ _share() }} AS share FROM {{ cells }}) AS shares USING (basket)
    WHERE code IN (SELECT {{ d.each("codes") }} FROM {{ lattice }} WHERE {{ d.len("codes") }} = 2)
    GROUP BY basket
){% endset %}
SELECT pair AS id, sum(id) AS own FROM {{ m.pairs_in(frequent, salt) }} AS pairs
WHERE pair IN (SELECT id FROM {{ lattice }})
GROUP BY pair
{% endmacro %}

{#- Each itemset against the best of its explanations in these tables, which tested.sql made.

    Reads: tables.
    Makes: id, segment, length, count, expected, strength, proof.
    A row is one itemset. -#}
{% macro best(tables) %}
SELECT id, segment, length, count, max(expected) AS expected, min(strength) AS strength, min(proof) AS proof
FROM ({% for table in tables %}SELECT * FROM {{ table }} AS one{{ "" if loop.last else " UNION ALL " }}{% endfor %}) AS every
GROUP BY id, segment, length, count
{% endmacro %}

{% macro explained(without, findings) %}
SELECT count(*) AS total FROM {{ without }} AS others
WHERE NOT EXISTS (SELECT 1 FROM {{ findings }} AS findings WHERE findings.itemset = others.id)
{% endmacro %}
