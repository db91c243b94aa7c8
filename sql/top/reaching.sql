SELECT counted.* FROM {{ table }} AS counted JOIN {{ bars }} AS bars ON bars.segment = counted.segment WHERE count >= bar
