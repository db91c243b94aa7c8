{#- An expression: a row once for each period that it is in. -#}
unnest(list_filter([CASE WHEN {{ before }} THEN 'before' END, CASE WHEN {{ after }} THEN 'after' END], lambda period: period IS NOT NULL))
