{#- Masks as lists of codes: 10010 in binary is [2, 5]. -#}
SELECT segment, power, {{ m.chosen("CAST(range(1, {}) AS INTEGER[])".fill(items + 1), "codes") }} AS codes
FROM {{ baskets }} AS baskets
