"""The cluster's engine. It keeps to what Elasticsearch and OpenSearch have in common."""
