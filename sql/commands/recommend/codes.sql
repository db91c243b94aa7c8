{#- Codes for the miner. Listed products are its heads, so it counts just the pairs that hold one.

    Reads: lists, features.
    Makes: code, item, level, buyers, segment, total, lowest, needed_as_head.
    A row is one feature. -#}
SELECT
    CAST(row_number() OVER (ORDER BY NOT is_listed ASC, buyers ASC, feature ASC) AS INTEGER) AS code,
    feature AS item, level, buyers, 1 AS segment, {{ total }} AS total, 1 AS lowest,
    CASE WHEN is_listed THEN 1 END AS needed_as_head
FROM (SELECT *, feature IN (SELECT product FROM {{ lists }}) AS is_listed FROM {{ features }}) AS features
WHERE is_listed OR place <= CASE WHEN level = 0 THEN {{ products }} ELSE {{ parents }} END
