{#- Lists for the next visit. Weights are in millionths, so that sums are exact. docs/methods/recommend.md says how
    they were chosen. -#}
{% set HALF_LIFE, BY_SIZE, POPULARITY = 120, "0.25e0", 2 %}

{#- A purchase counts less as it ages, and less in a large basket. A visit with no date counts as long ago.

    Reads: purchases.
    Makes: person, key_n, day_number, recency, habit.
    A row is one visit. -#}
{% macro visits(purchases, keys) %}
{% set visit = (["person"] + keys + ["day_number"]) | joined %}
SELECT
    {{ visit }}, {{ m.nearest("1e6 * recency") }} AS recency,
    {{ m.nearest("1e6 * recency / power(" ~ m.real("size") ~ ", " ~ BY_SIZE ~ ")") }} AS habit
FROM (
    SELECT
        {{ visit }}, count(*) AS size,
        power(0.5e0, least((SELECT max(day_number) FROM {{ purchases }}) - day_number, {{ 30 * HALF_LIFE }})
            / {{ m.real(HALF_LIFE) }}) AS recency
    FROM {{ purchases }}
    GROUP BY {{ visit }}
) AS sized
{% endmacro %}

{#- Reads: purchases, visits.
    Makes: person, product, times, last_day, habit, recency.
    A row is a customer and a product. -#}
{% macro habits(purchases, visits, keys) %}
SELECT
    bought.person, product, count(*) AS times, max(bought.day_number) AS last_day, CAST(sum(habit) AS BIGINT) AS habit,
    CAST(sum(recency) AS BIGINT) AS recency
FROM {{ purchases }} AS bought
JOIN {{ visits }} AS visits ON visits.person = bought.person
{% for name in keys + ["day_number"] %}
    AND {{ d.same("visits." ~ name, "bought." ~ name) }}
{% endfor %}
GROUP BY bought.person, product
{% endmacro %}

{#- The products that may be listed, with their share of recent visits and their rank by it, and over all time.

    Reads: habits, visits, products.
    Makes: product, share, popularity, lately, all_time.
    A row is one product. -#}
{% macro sellers(habits, visits, products) %}
SELECT
    product, share, {{ m.nearest(POPULARITY ~ " * 1e6 * share") }} AS popularity,
    row_number() OVER (ORDER BY {{ m.nearest(POPULARITY ~ " * 1e6 * share") }} DESC, product ASC) AS lately,
    row_number() OVER (ORDER BY times DESC, product ASC) AS all_time
FROM (
    SELECT
        product, sum(times) AS times,
        {{ m.real("sum(recency)") }} / (SELECT greatest(1, sum(recency)) FROM {{ visits }}) AS share
    FROM {{ habits }}
    GROUP BY product
) AS sold
JOIN {{ products }} USING (product)
WHERE is_eligible
{% endmacro %}

{#- Of what a customer never bought, only the `top` best sellers can reach their list.

    Reads: habits, sellers, people.
    Makes: person, product, score, rank.
    A row is one product for one customer. -#}
{% macro picks(habits, sellers, people, top) %}
SELECT * FROM (
    SELECT *, row_number() OVER (PARTITION BY person ORDER BY score DESC, product ASC) AS rank
    FROM (
        SELECT person, product, habit + popularity AS score FROM {{ habits }} JOIN {{ sellers }} USING (product)
        UNION ALL
        SELECT person, product, popularity
        FROM {{ people }} AS people CROSS JOIN (SELECT * FROM {{ sellers }} WHERE lately <= {{ top }}) AS best
        WHERE NOT EXISTS (
            SELECT 1 FROM {{ habits }} AS own WHERE own.person = people.person AND own.product = best.product
        )
    ) AS scored
) AS ranked
WHERE rank <= {{ top }}
{% endmacro %}

{#- Reads: picks, habits, sellers, people, products.
    Makes: the result table `recommendations`.
    A row is one product for one customer. -#}
{% macro recommendations(picks, habits, sellers, people, products, since) %}
{% set unbought = "not bought " + ("since " + since if since else "yet") + ", but in " %}
SELECT
    customer, CAST(rank AS INTEGER) AS rank, item, label, score / {{ m.real("1e6") }} AS score,
    CASE
        WHEN times IS NULL THEN concat({{ unbought | literal }}, {{ m.in_percent("share") }}, ' of recent baskets')
        ELSE concat(
            'bought ', CASE WHEN times = 1 THEN 'once' ELSE concat({{ d.text("times") }}, ' times') END,
            coalesce(CASE WHEN times = 1 THEN ', on ' ELSE ', last on ' END || {{ d.text(m.date_of("last_day")) }}, '')
        )
    END AS reason
FROM {{ picks }}
LEFT JOIN {{ habits }} USING (person, product)
JOIN {{ sellers }} USING (product)
JOIN {{ people }} USING (person)
JOIN {{ products }} USING (product)
{% endmacro %}

{#- Reads: people.
    Makes: the result table `customers`.
    A row is one customer. -#}
{% macro customers(people) %}
SELECT customer, 1 AS cluster FROM {{ people }}
{% endmacro %}

{#- Reads: people.
    Makes: the result table `clusters`.
    A row is the only cluster. -#}
{% macro clusters(people) %}
SELECT 1 AS cluster, count(*) AS customers, {{ d.text("'all customers'") }} AS description
FROM {{ people }}
HAVING count(*) > 0
{% endmacro %}
