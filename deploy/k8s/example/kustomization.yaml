# Copy this folder beside itself, and put in your own names.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization

resources:
  - ../overlays/gpu # or cpu

components:
  - ../components/servers # or name your own Kafka and Elasticsearch below

images:
  - {name: greyling, newName: registry.example.org/greyling, newTag: 0.1.0}
  - {name: greyling-cuda, newName: registry.example.org/greyling-cuda, newTag: 0.1.0}

configMapGenerator:
  - name: greyling
    behavior: merge
    literals:
      - GREYLING_PUBLIC_URL=https://portal.example.org
      - GREYLING_BLOB_URL=s3://portal-files
      - AWS_ENDPOINT_URL=https://s3.example.org

patches:
  - target: {kind: Ingress}
    patch: |
      - {op: replace, path: /spec/rules/0/host, value: portal.example.org}
      - {op: replace, path: /spec/tls/0/hosts/0, value: portal.example.org}
