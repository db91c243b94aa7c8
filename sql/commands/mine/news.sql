{#- Which findings are new or gone, and not merely across a threshold.

    When a finding appears, `support_before` notes the most that its support can have been in the run before. It is new
    in the first run in which its support is clearly above that, which with a rolling window may be a later one. While
    it stays, `peak_support` notes its highest support. It is gone if it leaves with a support clearly below that.
    The first figure errs towards no news and the second towards news, so the second needs a wider margin. -#}

{#- So many times as high, and by so many standard errors. `fewer` is the lower of the two runs' totals. -#}
{% macro _clearly_above(high, low, times, errors) -%}
({{ high }} >= {{ times }} * {{ low }}
        AND ({{ high }} - {{ low }}) * fewer >= {{ errors }} * sqrt({{ _alike() }} * ({{ high }} + {{ low }}) * fewer))
{%- endmacro %}
{% macro _alike() %}coalesce({{ m.real("count") }} / nullif(customers, 0), 1){% endmacro %}

{% macro _and_same_segment(other, names) %}
{% for name in names %} AND {{ d.same("tonight.segment_" ~ loop.index, other ~ "." ~ name | identifier) }}{% endfor %}
{% endmacro %}

{#- Reads: history, segments.
    Makes: finding_id, segment, name, count, total_baskets, customers, items, is_new, support_before, peak_support.
    A row is one finding of an earlier run. `segment` is its number in this run, if it has one. -#}
{% macro last(history, run_id, layout, stored, segments) %}
{% set same %}
{% for name, column in stored %}
    {% set own = m.as_text("segments.segment_" ~ loop.index, layout.segment_columns[loop.index0]) %}
    AND {{ d.same(own, m.as_text("last." ~ name | identifier, column)) }}
{% endfor %}
{% endset %}
SELECT
    last.finding_id, segments.segment,
    concat(
{% for name, column in stored %}
        coalesce({{ m.as_text("last." ~ name | identifier, column) }}, 'NULL'), ': ',
{% endfor %}
        last.rule
    ) AS name,
    last.count, last.total_baskets, last.customers, last.items, last.is_new, last.support_before, last.peak_support
FROM {{ history }} AS last
LEFT JOIN {{ segments }} AS segments ON true {{ same }}
WHERE last.run_id = {{ run_id | literal }}
{% endmacro %}

{#- What was not frequent in the last run had at most that run's threshold. A segment that it lacked has no news.
    On a retry, `tried` has the night's earlier try, whose news is kept.

    Reads: tonight, last, tried, itemsets.
    Makes: the columns that it reads, with is_new, support_before, peak_support.
    A row is one finding. -#}
{% macro judged(tonight, last, tried, itemsets, by, min_count, min_support) %}
WITH last_totals AS (
    SELECT {% for name in by %}{{ name | identifier }}, {% endfor %}max(count / support) AS basketsql_total
    FROM {{ itemsets }}
{% if by %}
    GROUP BY {{ by | map("identifier") | joined }}
{% endif %}
),
before AS (
    SELECT
        tonight.finding_id, totals.basketsql_total AS total_before,
        coalesce(last.support, greatest(
            {{ min_count }} / totals.basketsql_total,
            {{ m.real(min_support.numerator) }} / {{ min_support.denominator }},
            {{ m.real("tonight.needed") }} / tonight.total
        )) AS most
    FROM {{ tonight }} AS tonight
    LEFT JOIN {{ itemsets }} AS last ON last.items = tonight.items{{ _and_same_segment("last", by) }}
    JOIN last_totals AS totals ON totals.basketsql_total IS NOT NULL{{ _and_same_segment("totals", by) }}
),
carried AS (
    SELECT
        tonight.*, {{ m.real("tonight.count") }} / total AS support, least(total, round(total_before)) AS fewer,
        CASE
{% if tried %}
            WHEN tried.finding_id IS NOT NULL THEN tried.support_before
{% endif %}
            WHEN last.finding_id IS NOT NULL THEN last.support_before
            ELSE most
        END AS waiting,
{% if tried %}
        coalesce(last.peak_support, tried.peak_support) AS peak,
        CASE WHEN tried.is_new OR tried.count = tonight.count THEN tried.is_new END AS was_new
{% else %}
        last.peak_support AS peak, CAST(NULL AS BOOLEAN) AS was_new
{% endif %}
    FROM {{ tonight }} AS tonight
    LEFT JOIN before ON before.finding_id = tonight.finding_id
    LEFT JOIN {{ last }} AS last ON last.finding_id = tonight.finding_id
{% if tried %}
    LEFT JOIN {{ tried }} AS tried ON tried.finding_id = tonight.finding_id
{% endif %}
)
{% set is_new %}coalesce(was_new, {{ _clearly_above("support", "waiting", "1.25e0", 2) }}){% endset %}
SELECT
    finding_id, segment, {{ m.leading("segment", by | length) }}rule_id, rule, rank, count, total, adjusted_lift,
    customers, items, texts, needed,
    coalesce({{ is_new }}, false) AS is_new,
    CASE WHEN NOT {{ is_new }} THEN waiting END AS support_before,
    greatest(support, peak) AS peak_support
FROM carried
{% endmacro %}

{#- Where there is no run to compare with. -#}
{% macro unjudged(tonight) %}
SELECT *, false AS is_new, {{ m.real("NULL") }} AS support_before, {{ m.real("count") }} / total AS peak_support
FROM {{ tonight }}
{% endmacro %}

{#- An item too rare to have a code leaves `codes` short, and then the least count of an item is all that is known.

    Reads: last, tonight, counts, items.
    Makes: id, finding_id, codes, is_coded, at_most.
    A row is one finding of the last run that this run lacks. -#}
{% macro missing(last, tonight, counts, items) %}
SELECT
    {{ d.row_id("finding_id") }} AS id, finding_id, {{ d.gather_set("coalesce(code, 0)") }} AS codes,
    count(code) = count(*) AS is_coded, min(coalesce(counts.count, 0)) AS at_most
FROM (
    SELECT finding_id, segment, {{ d.each("items") }} AS item_text FROM {{ last }} AS last
    WHERE NOT EXISTS (SELECT 1 FROM {{ tonight }} AS tonight WHERE tonight.finding_id = last.finding_id)
) AS members
LEFT JOIN {{ counts }} AS counts ON counts.segment = members.segment AND counts.item_text = members.item_text
LEFT JOIN {{ items }} AS items ON items.segment = counts.segment AND items.item = counts.item
GROUP BY finding_id
{% endmacro %}

{#- Reads: missing.
    Makes: id, codes.
    A row is one itemset that can be counted. -#}
{% macro countable(missing) %}
SELECT id, codes FROM {{ missing }} WHERE is_coded
{% endmacro %}

{#- The missing findings that this run found frequent, which can be tested again. -#}
{% macro frequent(missing, lattice) %}
SELECT lattice.id
FROM {{ lattice }} AS lattice
JOIN {{ missing }} AS missing ON missing.codes = {{ d.sorted("lattice.codes") }}
{% endmacro %}

{#- One that is still significant is not gone: another finding now says the same, or a rule option hides it.
    Nor is one whose segment has no baskets, which say nothing either way. -#}
{% macro gone(missing, last, counts, segments, passing, limit) %}
SELECT finding_id, name, count(*) OVER () AS total
FROM (
    SELECT
        last.*, least(total_baskets, total) AS fewer,
        coalesce({{ m.real("CASE WHEN is_coded THEN counts.count ELSE at_most END") }} / nullif(total, 0), 0) AS support
    FROM {{ missing }} AS missing
    JOIN {{ last }} AS last ON last.finding_id = missing.finding_id
    LEFT JOIN {{ counts }} AS counts ON counts.id = missing.id
    JOIN {{ segments }} AS segments ON segments.segment = last.segment AND total > 0
{% if passing %}
    LEFT JOIN {{ passing }} AS passing ON passing.codes = missing.codes
    WHERE passing.id IS NULL
{% endif %}
) AS recounted
WHERE {{ _clearly_above("peak_support", "support", "1.5e0", 3) }}
ORDER BY peak_support * total_baskets DESC, finding_id ASC
LIMIT {{ limit }}
{% endmacro %}

{% macro new(judged, layout, limit) %}
SELECT
    finding_id,
    concat(
{% for column in layout.segment_columns %}
        coalesce({{ m.as_text("segment_" ~ loop.index, column) }}, 'NULL'), ': ',
{% endfor %}
        rule
    ) AS name,
    count(*) OVER () AS total
FROM {{ judged }} AS judged
WHERE is_new
ORDER BY rank ASC, finding_id ASC
LIMIT {{ limit }}
{% endmacro %}
