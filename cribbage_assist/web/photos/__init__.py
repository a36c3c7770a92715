"""Reading an uploaded photo, and sending its cards to the pad that asked for them."""
