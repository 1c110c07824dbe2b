"""The Hierarchical BERT Model (Lu et al. 2021): a transformer over a document's sentences."""
