{#- Tests each itemset against its best explanation.

    `strength` is the log of the likelihood ratio of the 2 x 2 table of the two parts: the chance of so high a count
    is at most about exp(-strength). `proof` is the same against odds a tenth higher than expected, since bands are
    coarse, and on large data any tiny difference would pass. Both are taken from the explanation that fits best.

    Reads: explanations.
    Makes: id, segment, length, count, expected, strength, proof.
    A row is one itemset. -#}
{% macro log_ratio(both) -%}
CASE WHEN count <= {{ both }} THEN 0 ELSE
            {{ m.log_ratio("count", both) }}
            + {{ m.log_ratio("a - count", "a - " ~ both) }}
            + {{ m.log_ratio("b - count", "b - " ~ both) }}
            + {{ m.log_ratio("n - a - b + count", "n - a - b + " ~ both) }}
        END
{%- endmacro %}
SELECT
    id, segment, length, count, max(expected) AS expected,
    min({{ log_ratio("expected") }}) AS strength,
    min({{ log_ratio("raised") }}) AS proof
FROM (
    SELECT *, 1.1e0 * expected / (1 + 0.1e0 * expected / least(a, b)) AS raised FROM {{ explanations }} AS explanations
) AS with_margin
GROUP BY id, segment, length, count
