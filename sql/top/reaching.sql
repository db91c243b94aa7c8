SELECT * FROM {{ table }} AS counted WHERE count >= (SELECT bar FROM {{ bars }} AS bars WHERE bars.segment = counted.segment)
