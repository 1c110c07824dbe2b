"""What follows from a review's decisions. Nothing here touches the database or the network."""
