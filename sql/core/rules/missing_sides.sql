{#- The head-item problem: without its head, a frequent itemset may not be frequent, yet it is the side of
    a rule. Every other subset is found, or is one of these for a smaller itemset.

    Reads: found.
    Makes: id, segment, codes.
    A row is one itemset that has not been counted. -#}
WITH found AS (
    SELECT segment, {{ d.sorted("codes") }} AS codes FROM {{ found }} AS found
)
SELECT {{ d.any_id() }} AS id, segment, codes
FROM (
    SELECT segment, {{ d.after("codes", 1) }} AS codes FROM found WHERE {{ d.len("codes") }} > 1
    EXCEPT
    SELECT segment, codes FROM found
) AS missing
