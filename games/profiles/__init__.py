"""One person's statistics and history, their data, and its erasure."""
