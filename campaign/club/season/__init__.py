"""A season that runs itself: closing bounds at their deadlines, asking who is coming, and pairing them.

The tables are with the club's other dates, in `nights`. The sweep runs `tasks.keep_time`, which is all that reads the
clock to act: the rules are only sent actions.
"""
