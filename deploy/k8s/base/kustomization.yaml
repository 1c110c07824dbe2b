apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: greyling

resources:
  - namespace.yaml
  - migrate.yaml
  - gateway.yaml
  - ingest.yaml
  - embedder.yaml
  - learner.yaml
  - ner.yaml
  - search.yaml
  - ingress.yaml
  - network.yaml

# Secrets are not here: the Secret named `greyling` holds them, and you create it.
configMapGenerator:
  - name: greyling
    literals:
      - GREYLING_HOST=0.0.0.0
      - GREYLING_DATA=/tmp/greyling
      - GREYLING_PUBLIC_URL=https://greyling.example.org
      - GREYLING_BLOB_URL=s3://greyling
      - GREYLING_KAFKA_SERVERS=kafka:9092
      - GREYLING_ELASTICSEARCH_URL=https://elasticsearch:9200

patches:
  - path: every-pod.yaml
    target: {kind: Deployment|Job}
  - path: every-role.yaml
    target: {kind: Deployment}
