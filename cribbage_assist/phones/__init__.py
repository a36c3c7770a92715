"""What the server does for a phone with a bad signal. It is pure, like `game`, which does not import it."""
