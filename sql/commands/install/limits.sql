{#- Pieces of the macros' limits. A refusal rests on a count, or on a bound that the count cannot be under. -#}

{#- How many ways there are to choose at most `most` of `n` things, if each can be taken in `ways` ways. Choices of
    more than 40 are left out: the rest already pass any limit. -#}
{% macro choices(n, most, ways=1) -%}
least(1e30, 1 + coalesce(list_sum(list_transform(
            range(1, least({{ n }}, {{ most }}, 40) + 1),
            lambda taken: round(list_product(range({{ n }} - taken + 1, {{ n }} + 1)) / gamma(taken + 1))
                {%- if ways > 1 %} * pow({{ ways }}, taken){% endif +%}
        )), 0))
{%- endmacro %}

{% macro too_many_itemsets(level) -%}
error(format(
        'level {} shows more than max_itemsets ({:,}) frequent itemsets; raise min_support or min_count, '
            || 'or lower max_length',
        {{ level }}, $max_itemsets
    ))
{%- endmacro %}

{% macro too_many_rules() -%}
error(format(
        'there are more than max_rules ({:,}) rules; raise min_confidence, min_support or min_count, '
            || 'or lower max_length',
        $max_rules
    ))
{%- endmacro %}

{#- The number of itemsets up to the end of a level, or a refusal if those and the ones sure to follow are too many.

    A row stands for itself with any of its `free` items, which lose no basket. Each of the `others`, the siblings
    that rank before it, loses no more of the prefix's baskets than it does, so any `paid` of them leave enough. -#}
{% macro total_after(level, thresholds) -%}
(
    WITH alike AS (
        SELECT prefix, before, count, prefix_count, needed, len(extras) AS inherited, count(*) AS siblings
        FROM {{ level }}
        GROUP BY ALL
    ),
    ranked AS (
        SELECT *, unnest(range(reached - siblings, reached)) AS place
        FROM (
            SELECT
                * EXCLUDE (prefix), len(prefix) + 1 AS size,
                CAST(sum(siblings) OVER family AS BIGINT) AS reached,
                first(CASE WHEN count = prefix_count THEN siblings ELSE 0 END) OVER family AS implied
            FROM alike
            WINDOW family AS (PARTITION BY prefix ORDER BY count DESC)
        ) AS running
    ),
    kinds AS (
        SELECT
            size, before, longest - size AS room, inherited + least(place, implied) AS free,
            greatest(place - implied, 0) AS others,
            greatest(0, least(others, room, (prefix_count - needed) // greatest(prefix_count - count, 1) - 1)) AS paid,
            count(*) AS rows
        FROM ranked, {{ thresholds }}
        GROUP BY ALL
    ),
    weighed AS (
        SELECT size, before, rows, {{ choices("free", "room") }} AS own,
        {{ choices("others", "paid") }} * {{ choices("free", "room - paid") }} AS with_others
        FROM kinds
    ),
    totals AS (
        SELECT
            max(size) AS size, max(before) + sum(rows * own) AS known,
            max(before) + sum(rows * greatest(own, with_others)) AS sure
        FROM weighed
    )
    SELECT CASE WHEN sure > $max_itemsets THEN {{ too_many_itemsets("size") }} ELSE known END
    FROM totals
)
{%- endmacro %}
