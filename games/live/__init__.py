"""Running games. `play.submit_move` is where to start reading; docs/architecture.md is the map."""
