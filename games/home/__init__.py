"""What the home page shows to someone who comes back."""
