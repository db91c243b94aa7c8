{#- Puts the extras back, by recursion: each round adds one, and keeps those after it for later rounds. -#}
SELECT codes, count, extras FROM {{ compact }}
UNION ALL
SELECT list_append(codes, extras[place]), count, extras[place + 1:]
FROM (
    SELECT *, unnest(range(1, len(extras) + 1)) AS place FROM {{ itself }}
    WHERE len(codes) < (SELECT longest FROM {{ thresholds }})
) AS added
