"""What a page may hear over the personal socket, and who may hear it."""
