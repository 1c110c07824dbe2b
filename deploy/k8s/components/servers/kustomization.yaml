# Kafka, Elasticsearch and PostgreSQL, for a cluster that has none. It needs Strimzi and ECK.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
namespace: greyling

resources:
  - kafka.yaml
  - elasticsearch.yaml
  - postgresql.yaml

configMapGenerator:
  - name: greyling
    behavior: merge
    literals:
      - GREYLING_KAFKA_SERVERS=greyling-kafka-bootstrap:9092
      - GREYLING_ELASTICSEARCH_URL=https://greyling-es-http:9200

patches:
  - patch: |
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        name: search
      spec:
        template:
          spec:
            containers:
              - name: greyling
                env:
                  - {name: GREYLING_ELASTICSEARCH_CA, value: /etc/elasticsearch/ca.crt}
                volumeMounts:
                  - {name: elasticsearch, mountPath: /etc/elasticsearch, readOnly: true}
            volumes:
              - name: elasticsearch
                secret: {secretName: greyling-es-http-certs-public}
