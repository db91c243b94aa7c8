{#- The baskets that hold each itemset of a batch. For one item they are read from the baskets, and for
    more they are its bitmap's set bits.

    Reads: baskets, wanted, words, bit_baskets.
    Makes: id, basket.
    A row is an itemset and one basket that holds it. -#}
{% import "bitmaps/words.sql" as bits %}
SELECT id, basket
FROM (SELECT basket, {{ d.each("codes") }} AS code FROM {{ baskets }}) AS entries
JOIN (
    SELECT id, {{ d.at("codes", 1) }} AS code
    FROM {{ wanted }}
    WHERE {{ d.len("codes") }} = 1 AND id BETWEEN {{ first }} AND {{ last }}
) AS singles USING (code)
{% if words %}
{% set batch %}(SELECT * FROM {{ words }} WHERE id BETWEEN {{ first }} AND {{ last }}){% endset %}
{#- In this order, the joins that follow look up a few baskets at a time, which stay in the processor's cache. #}
{% set sorted %}(SELECT * FROM {{ batch }} AS words ORDER BY head ASC, bit ASC){% endset %}
UNION ALL
SELECT id, basket
FROM {{ bits.set_bits(sorted) }} AS bits
JOIN (SELECT * FROM {{ bit_baskets }} WHERE head IN (SELECT head FROM {{ batch }} AS words)) AS bit_baskets
    ON {{ d.same_pair("bit_baskets.head", "bit_baskets.bit", "bits.head", "bits.bit + offset_in_word") }}
{% endif %}
