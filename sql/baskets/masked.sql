{#- Each basket as a mask with one bit for each code: where codes are few, much cheaper than a list. -#}
{% set key = m.numbered("key", layout.keys) %}
SELECT
    {{ "" if layout.segments else "1 AS " }}segment, CAST(0 AS SMALLINT) AS power,
    bit_or({{ m.bit("code - 1") }}) AS codes
FROM {{ entries }} AS entries
WHERE {{ m.in_key_part(key, part, bounds) }}
GROUP BY {{ "segment, " if layout.segments else "" }}{{ key }}
