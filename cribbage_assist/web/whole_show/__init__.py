"""Counting every hand and the crib from one photo."""
