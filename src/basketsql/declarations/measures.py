"""The measures that `measures` can add to a rule. Each has a macro of its name in results/measures.sql."""

MEASURES = {
    "adjusted_lift": "Its count over what its parts and the baskets' sizes predict.",
    "jaccard": "Of the baskets with either side, the share that hold both.",
    "cosine": "The geometric mean of the rule's confidence and its reverse's.",
    "kulczynski": "The mean of the rule's confidence and its reverse's.",
    "certainty": "How much of the way from the right side's share to 100% the confidence goes.",
    "zhang": "From -1 for sides that never meet, through 0 for chance, to 1.",
    "odds_ratio": "The odds of the right side with the left, over its odds without.",
    "chi_square": "Pearson's statistic for the independence of the sides.",
}
