"""The commands, and the one place that wires services to their adapters."""
