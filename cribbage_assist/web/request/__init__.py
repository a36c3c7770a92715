"""What every request needs: who is asking, its form, the guards and limits, and refusals as sentences."""
