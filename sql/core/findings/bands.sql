{#- Baskets are compared only with others of about their size. -#}

{#- Where sizes do not matter, all the baskets of a segment are in one band, which holds any itemset.

    Reads: baskets, segments.
    Makes: segment, band, total.
    A row is one band of one segment. -#}
{% macro totals(baskets, segments, has_sizes, is_merged) %}
{% if has_sizes %}
SELECT segment, band, {{ m.count_baskets(is_merged) }} AS total FROM {{ baskets }} GROUP BY segment, band
{% else %}
SELECT segment, 9 AS band, total FROM {{ segments }}
{% endif %}
{% endmacro %}

{#- With one band to a segment, the lattice has every count already. -#}
{% macro counts_in_one(lattice, bands) %}
SELECT id, band, count FROM {{ lattice }} JOIN {{ bands }} USING (segment)
{% endmacro %}

{#- Reads: baskets.
    Makes: id, band, count.
    A row is one item, under its fingerprint, in one band. -#}
{% macro item_counts(baskets, is_merged, salt) %}
SELECT {{ m.item_hash("code", salt) }} AS id, band, count
FROM (
    SELECT code, band, {{ m.count_baskets(is_merged) }} AS count
    FROM (SELECT band, doublings, {{ d.each("codes") }} AS code FROM {{ baskets }} WHERE band > 1) AS entries
    GROUP BY code, band
) AS counted
{% endmacro %}
