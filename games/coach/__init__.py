"""Reviews of finished games, and hints in practice."""
