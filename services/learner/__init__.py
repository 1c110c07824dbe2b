"""Reviews and their decisions, and the rankers that learn from them."""
