# Laid over compose.yaml, this gives the embedder a GPU and the learner the HBM of the paper.
services:
  embedder:
    image: greyling-cuda
    deploy:
      resources:
        reservations:
          devices:
            - {driver: nvidia, count: 1, capabilities: [gpu]}
  learner:
    environment:
      GREYLING_HBM_SIZE: paper
