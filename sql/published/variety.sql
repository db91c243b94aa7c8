SELECT count(DISTINCT item) AS asked, count(CASE WHEN other_label <> CAST(other AS VARCHAR) THEN 1 END) AS labelled
FROM {{ pairs }} AS pairs
