"""Mail is stored by the request that causes it, and sent by a task."""
