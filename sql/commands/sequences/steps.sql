{#- A sequence is a list of steps. A step is twice its item's code, plus 1 if the item joins the element
    before it: <ab, c> is [2a, 2b + 1, 2c]. -#}

{#- The sequence without its step at `place`. An item that followed it in a new element now opens that. -#}
{% macro without(steps, place) -%}
{% set before, following = d.first(steps, place ~ " - 1"), d.at(steps, place ~ " + 1") %}
{% set kept %}{{ following }} - {{ following }} % 2 * (1 - {{ d.at(steps, place) }} % 2){% endset %}
CASE
    WHEN {{ place }} = {{ d.len(steps) }} THEN {{ before }}
    ELSE {{ d.concat(m.with_last(before, kept), d.after(steps, place ~ " + 1")) }}
END
{%- endmacro %}

{% macro but_last(steps) %}{{ d.first(steps, d.len(steps) ~ " - 1") }}{% endmacro %}
{% macro code(step) %}CAST({{ d.int_div(step, 2) }} AS INTEGER){% endmacro %}

{#- The places at which elements open. -#}
{% macro openings(steps) -%}
{{ d.filter(d.numbers(1, d.len(steps)), d.at(steps, "element") ~ " % 2 = 0") }}
{%- endmacro %}

{#- A relation (id, place, code, element): each step of some sequences, and which of their elements it is in. -#}
{% macro spread(sequences) -%}
(
    SELECT
        id, place, {{ code("step") }} AS code,
        CAST(sum(1 - step % 2) OVER (PARTITION BY id ORDER BY place ASC) AS INTEGER) AS element
    FROM (SELECT id, {{ d.each_placed("steps", "step") }} FROM {{ sequences }} AS sequences) AS placed
    WHERE step IS NOT NULL
)
{%- endmacro %}

{#- With no max_gap or max_span: the elements that may follow any of a customer's ends. Under min_gap the soonest
    need not follow the first end: a month after late on 30 January is later than a month after early on the 31st. -#}
{% macro earliest(ends, elements, has_min_gap) -%}
{% if has_min_gap %}
SELECT id, customer, min(first_next) AS first_next, max(last_next) AS last_next
FROM {{ ends }} AS ends
JOIN {{ elements }} AS elements USING (element, customer)
GROUP BY id, customer
{%- else %}
SELECT id, customer, min(element) + 1 AS first_next, max(horizon) AS last_next
FROM {{ ends }} AS ends
GROUP BY id, customer
{%- endif %}
{%- endmacro %}
