-- What to offer this cart? It adds up the lists of the cart's items. complete_cart also allows for best sellers.
WITH cart (label) AS (VALUES ('burger buns'), ('beef patties'))
SELECT other_label AS offer, sum(gain) AS gain
FROM mart.also_bought_related
WHERE item_label IN (SELECT label FROM cart) AND other_label NOT IN (SELECT label FROM cart)
GROUP BY other_label
ORDER BY gain DESC
LIMIT 5;
