{#- The items of a wide table, one to a row.

    onehot                        attributes
    tea   jam    ->  tea          colour  age  ->  colour=red
    true  false                   red     41       age=(30,45] -#}
{% import "baskets/onehot_words.sql" as words %}
{% set items %}

    {% for cell in cells %}
        {% set value = "cell_{}".fill(loop.index) %}
        {% if cell.ranges %}
        CASE {% for top, item in cell.ranges %}WHEN {{ value }} <= CAST({{ top | literal }} AS {{ cell.column.type }}) THEN {{ item | literal }} {% endfor %}END
        {%- elif not is_onehot %}
        {{ m.column_item(cell.column.name, value) }}
        {%- else %}
        CASE WHEN {{ words.is_held(value, cell.column) }} THEN {{ cell.column.name | literal }} END
        {%- endif %}{{ "" if loop.last else "," }}
    {% endfor %}
    {% endset %}
SELECT * FROM (
    SELECT *, {{ d.each(d.list(sql(items))) }} AS item
    FROM {{ rows }} AS rows
) AS cells
WHERE item IS NOT NULL
