{#- Counts the sides of itemsets in each band, with the step that counts any table of itemsets. For that step each
    band is a segment, and so each item gets a new code in each band: its own, plus `stride` times the band. -#}
{% macro _moved(codes, stride) -%}
{% set term %}element + {{ stride }} * band{% endset %}
{{ d.transform(codes, term) }}
{%- endmacro %}

{#- Reads: itemsets, lattice.
    Makes: id, segment, codes.
    A row is a side of two items or more, of some way to split one of the itemsets. -#}
{% macro sides(itemsets, lattice, salt) %}
SELECT id, segment, {{ d.sorted("codes") }} AS codes
FROM {{ lattice }}
WHERE {{ d.len("codes") }} > 1 AND id IN (
    SELECT {{ m.fingerprint(m.chosen("codes", "mask"), salt) }}
    FROM (SELECT codes, {{ d.each_number(3, m.full_mask("codes", less=1)) }} AS mask FROM {{ itemsets }}) AS masks
)
{% endmacro %}

{#- Reads: baskets, sides.
    Makes: segment, doublings, codes.
    A row is a basket that is large enough to matter, with only the sides' items. -#}
{% macro baskets(baskets, sides, stride, first_band, shortest, part) %}
SELECT segment + {{ stride }} * band AS segment, doublings, {{ _moved("codes", stride) }} AS codes
FROM (
    SELECT segment, band, doublings, {{ d.gather_set("code") }} AS codes
    FROM (
        SELECT number, segment, band, doublings, {{ d.each("codes") }} AS code
        FROM (
            SELECT {{ d.any_id() }} AS number, * FROM {{ baskets }}
            WHERE band >= {{ first_band }} AND {{ m.in_slice(part) }}
        ) AS numbered
    ) AS entries
    WHERE code IN (SELECT {{ d.each("codes") }} FROM {{ sides }})
    GROUP BY number, segment, band, doublings
    HAVING count(*) >= {{ shortest }}
) AS narrowed
{% endmacro %}

{#- Reads: sides, bands.
    Makes: code, segment, total, lowest, needed_as_head.
    A row is one of the sides' items in one band. -#}
{% macro codes(sides, bands, stride) %}
SELECT
    code + {{ stride }} * band AS code, segment + {{ stride }} * band AS segment,
    total, 1 AS lowest, 1 AS needed_as_head
FROM (SELECT DISTINCT * FROM (SELECT segment, {{ d.each("codes") }} AS code FROM {{ sides }}) AS members) AS items
JOIN {{ bands }} AS bands USING (segment)
{% endmacro %}

{#- Reads: sides, bands.
    Makes: id, side, band, codes.
    A row is one side in one band. -#}
{% macro wanted(sides, bands, stride, first_band) %}
SELECT {{ d.any_id() }} AS id, sides.id AS side, band, {{ _moved("codes", stride) }} AS codes
FROM {{ sides }} AS sides
JOIN {{ bands }} AS bands USING (segment)
WHERE band >= {{ first_band }}
{% endmacro %}

{% macro counts(wanted, counts) %}
SELECT side AS id, band, count FROM {{ wanted }} JOIN {{ counts }} USING (id)
{% endmacro %}
