SELECT count(DISTINCT item) AS asked, count(CASE WHEN other_label <> {{ d.text("other") }} THEN 1 END) AS labelled
FROM {{ pairs }} AS pairs
