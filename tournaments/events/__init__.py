"""Running an event. Every change is made under its lock; `progress.advance` then moves it on."""
