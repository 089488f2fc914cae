"""Reports, cases, sanctions, the tools for a room, and what players do to protect themselves."""
