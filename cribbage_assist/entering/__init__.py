"""Cards as players enter them, by typing, tapping or photo. Nothing here knows of Flask."""
