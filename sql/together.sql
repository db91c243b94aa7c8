{{ tables | each("SELECT * FROM {} AS one") | joined("\nUNION ALL\n") }}
