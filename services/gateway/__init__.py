"""The REST API and the web portal. It alone decides who sees what."""
