# The embedder runs on Ray Serve, on GPU nodes, with the HBM of the paper. It needs KubeRay.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: greyling

resources:
  - ../../base
  - embedder.yaml

configMapGenerator:
  - name: greyling
    behavior: merge
    literals:
      - GREYLING_HBM_SIZE=paper
      - GREYLING_EMBEDDER_ADDRESS=dns:///embedder-ray:50051

patches:
  - target: {name: embedder}
    patch: |
      $patch: delete
      kind: Any
      metadata: {name: embedder}
