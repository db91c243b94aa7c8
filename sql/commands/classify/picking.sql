{#- CBA (Liu, Hsu and Ma, 1998) goes down the rules, and keeps one if it gets right some basket that no rule kept so
    far has matched. Only a basket's first right rule can do that. So guess that all of those are kept, and see which
    are then not blocked by an earlier one; take those for the next guess; and so on until the guess stays the same.
    The guesses are too many and too few by turns, and each settles at least one more rule. -#}

{#- Reads: rules, right, firsts.
    Makes: the columns that it reads.
    A row is a rule that is the first to get some basket right, which no earlier rule of `firsts` matches. -#}
{% macro unblocked(rules, right, firsts) %}
SELECT * FROM {{ rules }} AS rules
WHERE rank IN (
    SELECT own.rank FROM {{ right }} AS own
{% if firsts %}
    LEFT JOIN {{ firsts }} AS earlier ON earlier.block = own.block AND earlier.place = own.place
    GROUP BY own.rank, own.block, own.place, own.word
    HAVING (own.word & ~coalesce(bit_or(earlier.word) FILTER (WHERE earlier.rank < own.rank), 0)) <> 0
{% endif %}
)
{% endmacro %}

{#- The list is cut where it makes the fewest errors, with the commonest class of the baskets that are left as the
    default. Each rule costs `toll` tenths of an error.

    Reads: kept, decided, classes.
    Makes: the result table `classifier`.
    A row is one rule, or the default class. -#}
{% macro classifier(kept, decided, classes, toll) %}
WITH counts AS {{ d.MATERIALIZED }}(
    SELECT rank, class, count(*) AS baskets FROM {{ decided }} AS decided GROUP BY rank, class
),
listed AS {{ d.MATERIALIZED }}(
    SELECT row_number() OVER (ORDER BY rank ASC) AS length, *
    FROM {{ kept }} AS kept
    JOIN (SELECT rank, sum(baskets) AS decides FROM counts GROUP BY rank) AS matched USING (rank)
    JOIN (SELECT rank, class, baskets AS correct FROM counts) AS own USING (rank, class)
),
endings AS (
    SELECT length, rank, sum(decides - correct) OVER (ORDER BY length ASC) AS errors FROM listed
    UNION ALL
    SELECT 0, 0, 0
),
rest AS (
    SELECT
        length, errors, classes.class, item, place, size,
        {{ m.real("size") }} / sum(size) OVER (PARTITION BY length) AS share,
        size - sum(coalesce(baskets, 0)) OVER (PARTITION BY classes.class ORDER BY length ASC) AS correct
    FROM endings
    CROSS JOIN {{ classes }} AS classes
    LEFT JOIN counts ON counts.rank = endings.rank AND counts.class = classes.class
),
best AS (
    SELECT * FROM (SELECT *, sum(correct) OVER (PARTITION BY length) AS decides FROM rest) AS defaults
    ORDER BY 10 * (errors + decides - correct) + {{ toll }} * length ASC, length ASC, place ASC
    LIMIT 1
)
SELECT
    CAST(length AS INTEGER) AS rank, rule, antecedent, class, count, confidence,
    CAST(decides AS BIGINT) AS decides, CAST(correct AS BIGINT) AS correct
FROM listed
WHERE length <= (SELECT length FROM best)
UNION ALL
SELECT
    CAST(length + 1 AS INTEGER), 'otherwise => ' || item, {{ d.filter(d.list("item"), "false") }}, class,
    size, share, CAST(decides AS BIGINT), CAST(correct AS BIGINT)
FROM best
{% endmacro %}

{% macro of_smaller_classes(rules, classes) %}
SELECT * FROM {{ rules }} WHERE class_item IN (SELECT item FROM {{ classes }} WHERE place > 1)
{% endmacro %}

{% macro errors(classifier) %}
SELECT sum(decides - correct) AS errors FROM {{ classifier }}
{% endmacro %}
