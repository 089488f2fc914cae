"""The pages of a kept room."""
