{#- Ways to explain an itemset's count. Each is a row (id, segment, length, count, a, b, n, expected): among n baskets,
    a hold one part and b the other, and if those had nothing to do with each other, `expected` would hold both. -#}

{#- For each way to split an itemset in two, a * b / n added up over the bands that can hold it.

    band   baskets  with tea  with jam  expected
    2      100      10        20        2
    3      50       20        25        10          12 in all

    With `own`, `counts` and `bands` are in the blocks of cells.sql. A cell may be small, so only pairs of different
    baskets count: it gives (a * b - x) / (n - 1), where x baskets hold both parts. A class rule is split only at its
    class, which is the lowest code.

    The sum is made in billionths, as integers, so that the order of adding cannot show. -#}
{% macro by_splits(itemsets, lattice, counts, bands, segments, salt, own=none, has_classes=false, are_pairs=false) %}
{% set half = 1 if has_classes else m.bit(d.len("codes") ~ " - 1") ~ " - 1" %}
{% from "findings/cells.sql" import products %}
WITH splits AS (
    SELECT id, segment, length, count, one, {{ m.without_items("id", "one") }} AS other
    FROM (
{% if are_pairs %}
        SELECT id, segment, 2 AS length, count, {{ m.item_hash(d.at("codes", 1), salt) }} AS one
        FROM {{ itemsets }} AS itemsets
{% else %}
        SELECT
            id, segment, {{ d.len("codes") }} AS length, count,
            {{ m.fingerprint(m.chosen(d.sorted("codes") if has_classes else "codes", "mask"), salt) }} AS one
        FROM (SELECT *, {{ d.each_number(1, half) }} AS mask FROM {{ itemsets }} AS itemsets) AS masks
{% endif %}
    ) AS sides
),
summed AS (
    SELECT
        splits.id, splits.segment, length, splits.count, one, other,
        sum({{ m.billionths(products() if own else m.real("x.count") ~ " * y.count / bands.total") }}) AS billionths
    FROM splits
{% if own %}
    JOIN {{ counts }} AS x ON x.id = one
    JOIN {{ counts }} AS y ON y.id = other AND y.block = x.block
    JOIN {{ bands }} AS blocks ON blocks.block = x.block AND blocks.band >= length
{% else %}
    JOIN {{ counts }} AS x ON x.id = one AND x.band >= length
    -- Each key is made from both of those, or a planner with no statistics might join on the band alone.
    JOIN {{ counts }} AS y ON y.id = {{ m.without_items("splits.id", "x.id") }} AND y.band = greatest(x.band, length)
    JOIN {{ bands }} AS bands ON {{ d.same_pair("bands.segment", "bands.band", "splits.segment", "x.band") }}
{% endif %}
    GROUP BY splits.id, splits.segment, length, splits.count, one, other
)
SELECT
    summed.id, summed.segment, length, summed.count, x.count AS a, y.count AS b, total AS n,
    {{ m.real("greatest(billionths" ~ (" - coalesce(own, 0)" if own else "") ~ ", 1)") }} / 1e9 AS expected
FROM summed
{% if own %}
LEFT JOIN {{ own }} AS shared ON shared.id = summed.id
{% endif %}
JOIN {{ lattice }} AS x ON x.id = one
JOIN {{ lattice }} AS y ON y.id = other
JOIN {{ segments }} AS segments ON segments.segment = summed.segment
{% endmacro %}

{#- For a class rule: each simpler rule's confidence, down to the class's share of all baskets. The class is the
    lowest code. -#}
{% macro by_simpler_rules(itemsets, lattice, segments, salt) %}
WITH sided AS (
    SELECT id, segment, count, {{ d.at("codes", 1) }} AS class, {{ d.after("codes", 1) }} AS conditions
    FROM (SELECT id, segment, count, {{ d.sorted("codes") }} AS codes FROM {{ itemsets }} AS itemsets) AS sorted
),
simpler AS (
    SELECT *, {{ m.fingerprint(m.chosen("conditions", "mask"), salt) }} AS left_out
    FROM (SELECT *, {{ d.each_number(1, m.full_mask("conditions")) }} AS mask FROM sided) AS masks
),
counted AS (
    SELECT
        simpler.id, simpler.segment, {{ d.len("conditions") }} + 1 AS length, simpler.count,
        own.count AS a, with_class.count AS b, coalesce(without_class.count, total) AS n
    FROM simpler
    JOIN {{ lattice }} AS own ON own.id = {{ m.without_item("simpler.id", "class", salt) }}
    JOIN {{ lattice }} AS with_class ON with_class.id = {{ m.without_items("simpler.id", "left_out") }}
    LEFT JOIN {{ lattice }} AS without_class ON without_class.id = {{ m.without_items("own.id", "left_out") }}
    JOIN {{ segments }} AS segments ON segments.segment = simpler.segment
)
SELECT *, {{ m.real("a") }} * b / nullif(n, 0) AS expected FROM counted
{% endmacro %}
