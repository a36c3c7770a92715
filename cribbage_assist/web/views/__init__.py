"""What each screen shows, as frozen values. Every decision is made here, so templates only render."""
