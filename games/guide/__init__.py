"""The full rules, with examples that the engine plays, and strategy that the arena measured."""
