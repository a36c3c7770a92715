"""Muggins. A player pegs a *claim*, an opponent makes a *call* on it, and a *verdict* settles the call."""
