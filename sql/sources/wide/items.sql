{#- The items of a wide table, one to a row.

    columns                     onehot                      attributes
    item1  item2  ->  tea       tea   jam    ->  tea        colour  age  ->  colour=red
    tea    jam        jam       true  false                 red     41       age=(30,45] -#}
{% import "wide/cells.sql" as words %}
{% set items %}

    {% for cell in cells %}
        {% set value = "cell_" ~ cell.place %}
        {% if layout == "columns" %}
        {{ words.item_in(value, cell) }}
        {%- elif layout == "onehot" %}
        CASE WHEN {{ words.is_held(value, cell.column) }} THEN {{ cell.name | literal }} END
        {%- elif cell.cuts %}
            {% for cut, below, above in cell.cuts %}
        CASE {{ m.real(value) }} <= {{ m.real(cut | literal) }}
            WHEN true THEN {{ below | literal }} WHEN false THEN {{ above | literal }}
        END{{ "" if loop.last else "," }}
            {% endfor %}
        {%- elif cell.ranges %}
        CASE
            {% for top, item in cell.ranges %}
            WHEN {{ value }} <= CAST({{ top | literal }} AS {{ cell.column.type }}) THEN {{ item | literal }}
            {% endfor %}
        END
        {%- else %}
        {{ m.column_item(cell.name, value) }}
        {%- endif %}{{ "" if loop.last else "," }}
    {% else %}
        {{ d.text("NULL") }}
    {% endfor %}
    {% endset %}
{% set listed = d.list(items) %}
{% if sparse %}
    {% set held %}nullif(cell_{{ sparse.place }}, ''){% endset %}
    {% set listed = d.concat(listed, d.split(held, "chr(31)")) %}
{% endif %}
SELECT * FROM (
    SELECT *, {{ d.each(listed) }} AS item
    FROM {{ rows }} AS rows
) AS cells
WHERE item IS NOT NULL
