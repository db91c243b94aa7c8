{#- Reads: found, lookups.
    Makes: the result table `sequences`.
    A row is one sequence. -#}
{% import "sequences/decoding.sql" as decode %}
SELECT
    {{ decode.values("elements") }} AS sequence, CAST(len(steps) AS INTEGER) AS length,
    count, {{ m.real("count") }} / {{ total }} AS support
FROM (SELECT *, {{ decode.elements("steps") }} AS elements FROM {{ found }} AS found, {{ lookups }}) AS coded
WHERE len(steps) >= {{ options.min_length }}
