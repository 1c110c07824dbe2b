# The embedder runs as a plain role, on CPUs, with the HBM that suits them.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization

resources:
  - ../../base

configMapGenerator:
  - name: greyling
    behavior: merge
    literals:
      - GREYLING_HBM_SIZE=cpu
