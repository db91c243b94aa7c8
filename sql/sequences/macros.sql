{#- A sequence is a list of steps. A step is twice its item's code, plus 1 if the item joins the element
    before it: <ab, c> is [2a, 2b + 1, 2c]. -#}

{#- The sequence without its step at `place`. An item that followed it in a new element now opens that. -#}
{% macro without(steps, place) -%}
{{ steps }}[:{{ place }} - 1] || list_transform({{ steps }}[{{ place }} + 1:], lambda step, n: CASE WHEN n = 1 AND {{ steps }}[{{ place }}] % 2 = 0 THEN step // 2 * 2 ELSE step END)
{%- endmacro %}

{#- The places at which elements open. -#}
{% macro openings(steps) -%}
list_filter(range(1, len({{ steps }}) + 1), lambda place: {{ steps }}[place] % 2 = 0)
{%- endmacro %}
