{#- The itemsets of a level that some candidate needs. -#}
SELECT itemset, {{ "prefix, sibling" if k > 1 else "item_1" }} FROM {{ level }} AS level
WHERE itemset IN (SELECT {{ d.each(d.list("left_id, right_id")) }} FROM {{ candidates }})
