"""Finding and proving endings with one right card. Pure code, with no Django or numba."""
