{#- Masks as lists of codes: 10010 in binary is [2, 5]. -#}
SELECT segment, power, {{ m.chosen(d.numbers(1, items), "baskets.codes") }} AS codes
FROM {{ baskets }} AS baskets
