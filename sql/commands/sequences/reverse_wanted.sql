{#- Reads: rules, sides.
    Makes: prefix, follower, earlier, later.
    A row is one rule whose reverse is to be counted. -#}
SELECT x.id AS prefix, y.id AS follower, earlier, later
FROM {{ rules }}
JOIN {{ sides }} AS x ON x.steps = later
JOIN {{ sides }} AS y ON y.steps = earlier
WHERE has_reverse AND reverse_count IS NULL
