"""An index fed by events, and the queries that it answers."""
