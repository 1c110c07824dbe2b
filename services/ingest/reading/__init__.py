"""Files in, documents out. Nothing here knows of gRPC or SQL."""
