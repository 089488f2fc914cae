"""The WebSocket side of a web process."""
