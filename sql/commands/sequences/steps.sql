{#- A sequence is a list of steps. A step is twice its item's code, plus 1 if the item joins the element
    before it: <ab, c> is [2a, 2b + 1, 2c]. -#}

{#- The sequence without its step at `place`. An item that followed it in a new element now opens that. -#}
{% macro without(steps, place) -%}
{{ steps }}[:{{ place }} - 1] || list_transform(
    {{ steps }}[{{ place }} + 1:],
    lambda step, n: CASE WHEN n = 1 AND {{ steps }}[{{ place }}] % 2 = 0 THEN step // 2 * 2 ELSE step END
)
{%- endmacro %}

{#- The places at which elements open. -#}
{% macro openings(steps) -%}
list_filter(range(1, len({{ steps }}) + 1), lambda place: {{ steps }}[place] % 2 = 0)
{%- endmacro %}

{#- Each customer's end that can be followed soonest. Under min_gap that need not be the first: a month after
    late on 30 January is later than a month after early on the 31st. -#}
{% macro earliest(ends, elements, has_min_gap) -%}
{% if has_min_gap %}
SELECT id, arg_min(element, first_next) AS element
FROM {{ ends }} AS ends
JOIN {{ elements }} USING (element, customer)
GROUP BY id, customer
{%- else %}
SELECT id, min(element) AS element FROM {{ ends }} AS ends GROUP BY id, customer
{%- endif %}
{%- endmacro %}
