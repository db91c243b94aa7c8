{#- A macro has a form for each set of result columns. Each hands its arguments to a statement that is kept as text,
    since a parameter would take the place of every column of its name there. -#}
CREATE OR REPLACE MACRO {{ name }}
{% for form in forms %}
({{ form.parameters | joined }}) AS TABLE (
WITH {{ form.given }}
SELECT * FROM query(
{%- for _ in form.numbers %}replace({% endfor %}{{ form.statement | literal }}
{%- for number, default in form.numbers.items() %},
    {% set text %}CAST({{ number }} AS VARCHAR){% endset %}
    '${{ number }}', CASE
        WHEN {{ number }} IS NULL THEN '{{ default }}'
        WHEN regexp_full_match({{ text }}, '[1-9]\d{0,17}') THEN {{ text }}
        ELSE error(concat('{{ number }} must be a whole number of at least 1, not ', {{ number }}))
    END)
{%- endfor %})
){{ ";" if loop.last else "," }}
{% endfor %}

COMMENT ON MACRO TABLE {{ name }} IS {{ comment | literal }}
