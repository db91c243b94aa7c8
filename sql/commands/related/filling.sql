{#- Fills the lists that are still short: from each level of parents, and then from the best sellers. The rows that
    it adds have no `count` yet. -#}
{% import "related/scores.sql" as scores %}

{#- Reads: lists, shares.
    Makes: code, listed, paired.
    A row is an item whose list is short. -#}
{% macro short(lists, shares, top) %}
SELECT shares.code, coalesce(listed, 0) AS listed, paired
FROM {{ shares }} AS shares
LEFT JOIN (SELECT code, max(rank) AS listed FROM {{ lists }} GROUP BY code) AS lengths ON lengths.code = shares.code
WHERE coalesce(listed, 0) < {{ top }}
{% endmacro %}

{% macro wanted_parents(parents, short) %}
SELECT count(DISTINCT parent) AS parents FROM {{ parents }} AS parents JOIN {{ short }} USING (code)
{% endmacro %}

{#- A parent's list pools the companions of all its items. It is long enough to fill any of their lists, which skip
    the item itself and what they hold already.

    Reads: baskets, parents, short, shares.
    Makes: parent, other, gain, score.
    A row is one of a parent's best companions. -#}
{% macro of_parents(baskets, parents, short, shares, top, part) %}
WITH members AS (
    SELECT parents.code, parent, paired
    FROM {{ parents }} AS parents
    JOIN {{ shares }} AS shares ON shares.code = parents.code
    WHERE parent IN (SELECT parent FROM {{ parents }} AS parents JOIN {{ short }} USING (code))
        {{ m.and_in_part("parent", part) }}
),
entries AS (
    SELECT parent, entries.code, codes, doublings, weight
    FROM (
        SELECT codes, doublings, {{ m.basket_weight() }} AS weight, {{ d.each("codes") }} AS code FROM {{ baskets }}
    ) AS entries
    JOIN {{ d.smaller_side("members") }} AS members ON members.code = entries.code
),
counted AS (
    SELECT parent, other, sum(weight) AS weight
    FROM (SELECT parent, code, doublings, weight, {{ d.each("codes") }} AS other FROM entries) AS pairs
    WHERE other <> code
    GROUP BY parent, other
    HAVING {{ m.count_baskets(true) }} > 2
),
gains AS (
    SELECT counted.parent, other, share, {{ scores.gain("weight", "pooled", "share") }} AS gain
    FROM counted
    JOIN (
        SELECT parent, CAST(sum(paired) AS BIGINT) AS pooled FROM members GROUP BY parent
    ) AS totals ON totals.parent = counted.parent
    JOIN {{ shares }} AS shares ON shares.code = other
),
scored AS (
    SELECT parent, other, gain, {{ scores.score("gain", "share") }} AS score FROM gains WHERE gain > 0
)
SELECT parent, other, gain, score FROM {{ scores.best("scored", "parent", top + 1) }} AS best
{% endmacro %}

{#- Puts offers (code, listed, other, gain, merit) in the free places of their lists. -#}
{% macro _added(lists, shares, top, level) -%}
, new AS (
    SELECT * FROM offers
    WHERE other <> code AND NOT EXISTS (
        SELECT 1 FROM {{ lists }} AS lists WHERE lists.code = offers.code AND lists.other = offers.other
    )
)
SELECT
    best.code, CAST(listed + rank AS INTEGER) AS rank, other, CAST(NULL AS BIGINT) AS count, gain,
    {{ scores.score("gain", "share") }} AS score, {{ level }} AS level
FROM {{ scores.best("new", "code", top, "merit") }} AS best
JOIN {{ shares }} AS shares ON shares.code = other
WHERE listed + rank <= {{ top }}
{%- endmacro %}

{#- The parent stands in for the usual baskets, so its gain counts for less the more baskets the item has. -#}
{% macro from_parents(lists, short, parents, parent_lists, shares, top, level) %}
WITH offers AS (
    SELECT
        short.code, listed, other, score AS merit,
        gain * {{ scores.USUAL_BASKETS }} / (paired + {{ scores.USUAL_BASKETS }}) AS gain
    FROM {{ short }} AS short
    JOIN {{ parents }} AS parents ON parents.code = short.code
    JOIN {{ parent_lists }} AS parent_lists ON parent_lists.parent = parents.parent
)
{{ _added(lists, shares, top, level) }}
{% endmacro %}

{% macro from_popular(lists, short, shares, top, level) %}
WITH offers AS (
    SELECT short.code, listed, popular.code AS other, -popularity AS merit, {{ m.real(0) }} AS gain
    FROM {{ short }} AS short
    CROSS JOIN (SELECT code, popularity FROM {{ shares }} WHERE popularity <= {{ top + 1 }}) AS popular
)
{{ _added(lists, shares, top, level) }}
{% endmacro %}

{#- Reads: lists.
    Makes: left_id, right_id.
    A row is a pair that was filled in, and has yet to be counted. -#}
{% macro uncounted(lists) %}
SELECT DISTINCT least(code, other) AS left_id, greatest(code, other) AS right_id FROM {{ lists }} WHERE count IS NULL
{% endmacro %}

{#- Reads: suffixes, uncounted.
    Makes: left_id, right_id, count.
    A row is one of those pairs that some basket holds. -#}
{% macro counts(suffixes, uncounted) %}
SELECT left_id, right_id, {{ m.count_baskets(true) }} AS count
FROM (SELECT head, doublings, {{ d.each("tail") }} AS other FROM {{ suffixes }} AS suffixes) AS pairs
JOIN {{ d.smaller_side(uncounted) }} AS uncounted ON left_id = head AND right_id = other
GROUP BY left_id, right_id
{% endmacro %}
