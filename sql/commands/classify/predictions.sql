{#- What a classifier says of some baskets, and how often it is right. -#}

{% macro _with_rule(decided, classifier) -%}
{{ decided }} AS decided
JOIN {{ classifier }} AS classifier
    ON classifier.rank = coalesce(decided.rank, (SELECT max(rank) FROM {{ classifier }}))
{%- endmacro %}

{#- Reads: decided, classifier.
    Makes: the keys, with prediction, confidence, rule.
    A row is one basket. -#}
{% macro of_baskets(decided, classifier, key_names) %}
SELECT {{ m.named_keys(key_names) }}classifier.class AS prediction, confidence, rule
FROM {{ _with_rule(decided, classifier) }}
{% endmacro %}

{#- Reads: decided, classifier.
    Makes: the result table `confusion`.
    A row is a true class and a predicted one. -#}
{% macro confusion(decided, classifier) %}
SELECT decided.class AS actual, classifier.class AS prediction, count(*) AS count
FROM {{ _with_rule(decided, classifier) }}
GROUP BY 1, 2
{% endmacro %}

{% macro accuracy(confusion, classes) %}
SELECT
    {{ m.real("coalesce(sum(count) FILTER (WHERE actual = prediction), 0)") }} / sum(count) AS accuracy,
    {{ m.real("coalesce(sum(count) FILTER (WHERE actual = class), 0)") }} / sum(count) AS majority_accuracy
FROM {{ confusion }}, (SELECT class FROM {{ classes }} WHERE place = 1) AS commonest
{% endmacro %}

{% macro of_list(classifier) %}
SELECT training_accuracy, {{ d.text("class") }} AS default_class
FROM (
    SELECT {{ m.real("sum(correct)") }} / sum(decides) AS training_accuracy, max(rank) AS rank FROM {{ classifier }}
) AS totals
JOIN {{ classifier }} USING (rank)
{% endmacro %}
