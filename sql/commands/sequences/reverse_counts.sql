{#- Where nothing limits how late the second side comes, only a customer's last purchase of it matters.

    Reads: reach, ends, elements, holding, wanted.
    Makes: earlier, later, count.
    A row is one rule, with the customers who bought its sides the other way round. -#}
{% import "sequences/steps.sql" as sequence %}
SELECT earlier, later, count
FROM (
{% if reach %}
    SELECT prefix, follower, count(DISTINCT customer) AS count
    FROM (SELECT id AS prefix, element FROM {{ reach }}) AS reach
    JOIN (SELECT id AS follower, element, customer FROM {{ holding }}) AS followers USING (element)
    JOIN (SELECT prefix, follower FROM {{ wanted }}) AS wanted USING (prefix, follower)
{% else %}
    SELECT prefix, follower, count(*) AS count
    FROM ({{ sequence.earliest(ends, elements, has_min_gap) }}) AS earliest
    JOIN (SELECT prefix, follower FROM {{ wanted }}) AS wanted ON prefix = id
    JOIN (
        SELECT id AS follower, customer, max(element) AS element FROM {{ holding }} GROUP BY id, customer
    ) AS lasts USING (follower, customer)
    WHERE element >= first_next
{% endif %}
    GROUP BY prefix, follower
) AS counted
JOIN {{ wanted }} USING (prefix, follower)
