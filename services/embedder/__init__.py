"""All transformer work. Stateless: no tables, no events."""
