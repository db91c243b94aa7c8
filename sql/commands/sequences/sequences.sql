{#- Reads: kept, decoded.
    Makes: the result table `sequences`.
    A row is one sequence. -#}
SELECT
    visits AS sequence, CAST({{ d.len("steps") }} AS INTEGER) AS length, count,
    {{ m.real("count") }} / {{ total }} AS support
FROM {{ kept }} AS kept
JOIN {{ decoded }} AS decoded USING (steps)
WHERE {{ d.len("steps") }} >= {{ options.min_length }}
