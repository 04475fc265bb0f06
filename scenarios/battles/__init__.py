"""What the rulesets that are fought as battles on a table share: from a booking to a confirmed result."""
