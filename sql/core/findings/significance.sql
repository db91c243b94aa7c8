{#- Any set of frequent items could have been a finding, so each test answers for all of them (Webb's layered
    critical values). Dividing only among the frequent itemsets would be wrong: those were picked for their counts. -#}

{#- Sets of k items get 1 / (k (k - 1)) of the allowed chance, which adds up to less than the whole. -#}
{% macro corrections(items, min_count, longest, has_classes) %}
WITH sizes AS (
    SELECT
        {{ m.real("count(*) FILTER (WHERE NOT is_class)") }} AS n, count(*) FILTER (WHERE is_class) AS classes
    FROM (
        SELECT segment, {{ "may_be_right" if has_classes else "false" }} AS is_class FROM {{ items }}
        WHERE count >= greatest(lowest, {{ min_count }})
    ) AS frequent
    GROUP BY segment
)
{% for k in range(2, longest + 1) %}
SELECT {{ k }} AS length, ln({{ k * (k - 1) }} * greatest(1, sum(
    {{ "classes" if has_classes else 1 }}
    {%- for taken in range(k - 1 if has_classes else k) %} * greatest(n - {{ taken }}, 0) / {{ taken + 1 }}{% endfor +%}
))) AS log_tests
FROM sizes
{{ "" if loop.last else "UNION ALL" }}
{% endfor %}
{% endmacro %}

{#- The itemsets that pass. With `repeats`, baskets count for less the more of them come from the same customers.

    Reads: tested, lattice, repeats.
    Makes: id, segment, codes, count, expected, strength, log_p, alike.
    A row is one itemset. -#}
{% macro passing(tested, corrections, lattice, significance, repeats=none) %}
{% set alike = "alike" if repeats else 1 %}
SELECT
    id, tested.segment, {{ d.sorted("codes") }} AS codes, tested.count, expected,
    strength / {{ alike }} AS strength, log_tests - proof / {{ alike }} AS log_p, {{ alike }} AS alike
FROM {{ tested }} AS tested
JOIN {{ corrections }} AS corrections USING (length)
JOIN (SELECT id, codes FROM {{ lattice }}) AS lattice USING (id)
{% if repeats %}
JOIN {{ repeats }} USING (id)
{% endif %}
WHERE log_tests - proof / {{ alike }} <= ln({{ m.real(significance.numerator) }} / {{ significance.denominator }})
{% endmacro %}

{#- For the average basket that holds an itemset, how many such baskets its customer has. So count / alike is the
    number of customers, if all bought it equally often, and is near 1 if one customer has nearly all the baskets.
    A basket with no customer stands alone.

    Reads: occurrences, basket_customers, wanted.
    Makes: id, alike.
    A row is one itemset. -#}
{% macro repeats(occurrences, basket_customers, wanted) %}
SELECT itemset AS id, alike
FROM (
    SELECT id, {{ m.real("sum(CASE WHEN customer IS NULL THEN times ELSE times * times END)") }} / sum(times) AS alike
    FROM (
        SELECT id, customer, count(*) AS times
        FROM {{ occurrences }} LEFT JOIN {{ basket_customers }} USING (basket)
        GROUP BY id, customer
    ) AS by_customer
    GROUP BY id
) AS summed
JOIN {{ wanted }} USING (id)
{% endmacro %}
