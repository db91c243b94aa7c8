{#- The sides of the two-element rules whose reverse is not frequent, and so has not been counted.

    Reads: rules.
    Makes: id, steps, count.
    A row is one side. -#}
SELECT CAST(row_number() OVER () AS INTEGER) AS id, steps, count
FROM (
    SELECT DISTINCT unnest([earlier, later]) AS steps, unnest([antecedent_count, consequent_count]) AS count
    FROM {{ rules }}
    WHERE has_reverse AND reverse_count IS NULL
) AS sides
