{#- The sides of the two-element rules whose reverse is not frequent, and so has not been counted.

    Reads: rules.
    Makes: id, steps, count.
    A row is one side. -#}
SELECT CAST({{ d.row_id("steps") }} AS INTEGER) AS id, steps, count
FROM (
    SELECT earlier AS steps, antecedent_count AS count FROM {{ rules }} WHERE has_reverse AND reverse_count IS NULL
    UNION
    SELECT later, consequent_count FROM {{ rules }} WHERE has_reverse AND reverse_count IS NULL
) AS sides
