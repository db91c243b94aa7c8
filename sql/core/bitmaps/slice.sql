{#- Some of the baskets. With bands, each ends in one more item: its band, numbered on from the highest code.
    A band then gets a bitmap as any item does, and an itemset is counted in a band by one more AND. -#}
SELECT
    segment, doublings, {{ "basket, " if has_ids else "rowid AS basket, " if by_row else "" }}
    {{- d.concat("codes", d.list("band + " ~ highest)) if has_bands else "codes" }} AS codes
FROM {{ baskets }}
WHERE {{ m.in_slice(part) }}
