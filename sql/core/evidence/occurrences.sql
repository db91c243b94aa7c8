{#- The baskets that hold each itemset of a batch. For one item they are read from the baskets, and for
    more they are its bitmap's set bits.

    Reads: baskets, wanted, words, bit_baskets.
    Makes: id, basket.
    A row is an itemset and one basket that holds it. -#}
SELECT id, basket
FROM (SELECT basket, {{ d.each("codes") }} AS code FROM {{ baskets }}) AS entries
JOIN (
    SELECT id, {{ d.at("codes", 1) }} AS code
    FROM {{ wanted }}
    WHERE {{ d.len("codes") }} = 1 AND id BETWEEN {{ first }} AND {{ last }}
) AS singles USING (code)
{% if words %}
UNION ALL
SELECT id, basket
FROM (
    SELECT id, head, bit + place AS bit
    -- In this order, the joins that follow look up a few baskets at a time, which stay in the processor's cache.
    FROM (SELECT * FROM {{ words }} WHERE id BETWEEN {{ first }} AND {{ last }} ORDER BY head ASC, bit ASC) AS words
    CROSS JOIN (
        SELECT CAST(place AS INTEGER) AS place FROM (SELECT {{ d.each_number(0, 62) }} AS place) AS numbers
    ) AS places
    WHERE (word & {{ m.bit("place") }}) <> 0
) AS bits
JOIN (
    SELECT * FROM {{ bit_baskets }}
    WHERE head BETWEEN (
        SELECT {{ d.at("codes", 1) }} FROM {{ wanted }} WHERE id = {{ first }}
    ) AND (SELECT {{ d.at("codes", 1) }} FROM {{ wanted }} WHERE id = {{ last }})
) AS bit_baskets ON {{ d.same_pair("bit_baskets.head", "bit_baskets.bit", "bits.head", "bits.bit") }}
{% endif %}
