"""Events. It may import `games`; nothing but `config` imports it."""
