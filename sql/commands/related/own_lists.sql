{#- What each item's own baskets say. -#}
{% import "related/scores.sql" as scores %}

{#- Reads: counts, shares.
    Makes: code, other, count, gain, score.
    A row is one of an item's best companions among the pairs of one range of heads. -#}
{% macro in_range(counts, shares, top) %}
WITH both_ways AS (
    SELECT left_id AS code, right_id AS other, count, weight FROM {{ counts }}
    UNION ALL
    SELECT right_id, left_id, count, weight FROM {{ counts }}
),
gains AS (
    SELECT both_ways.code, other, count, b.share, {{ scores.gain("weight", "a.paired", "b.share") }} AS gain
    FROM both_ways
    JOIN {{ shares }} AS a ON a.code = both_ways.code
    JOIN {{ shares }} AS b ON b.code = other
),
scored AS (
    SELECT code, other, count, gain, {{ scores.score("gain", "share") }} AS score FROM gains WHERE gain > 0
)
SELECT code, other, count, gain, score FROM {{ scores.best("scored", "code", top) }} AS best
{% endmacro %}

{#- Level 0 is the item itself, and level n its nth parent.

    Reads: candidates.
    Makes: code, rank, other, count, gain, score, level.
    A row is one place in an item's list. -#}
{% macro best(candidates, top) %}
SELECT code, CAST(rank AS INTEGER) AS rank, other, count, gain, score, 0 AS level
FROM {{ scores.best(candidates, "code", top) }} AS best
{% endmacro %}
