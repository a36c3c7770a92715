"""An open game, as any of its screens needs it: loading it, acting on it, the live part and notices."""
