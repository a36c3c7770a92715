"""Photo bytes in, readings out. `reader.read_photo` lists the stages; docs/photo-reading.md explains them."""

import os

# A photo gets one core, so that the web server keeps the other. The matrices and images here are too
# small to gain from thread pools, whose idle workers spin. BLAS reads its setting when numpy first loads.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import cv2

from .learned import LearnedDeck
from .reader import read_cards

cv2.setNumThreads(1)

__all__ = ["LearnedDeck", "read_cards"]
