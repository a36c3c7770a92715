"""The pad on which cards are entered, which several features embed."""
