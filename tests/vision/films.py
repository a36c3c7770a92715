"""Films of a still picture, as a phone would take them: it swings into place, and is then held unsteadily."""

import math

import cv2
import numpy as np

from benchmarks.alterations import smeared

SIZE = (1600, 1200)
# Chromium plays a file of JPEGs at this rate.
FRAMES_A_SECOND = 30
SWING_SECONDS = 1


def sized(image):
    """A large photo is averaged down first, so that its frames do not alias."""
    scale = min(1, max(SIZE) / max(image.shape))
    return cv2.resize(image, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)


def frame_at(image, seconds, seed=0, smear=0, size=SIZE):
    """The picture fills nine tenths of the frame once it is there. It is blurred for as long as it swings.

    A soft frame has a `smear`, which is a share of its long side.
    """
    dice, (height, width) = np.random.default_rng(seed), image.shape[:2]
    size = size if width >= height else size[::-1]
    way, phases = dice.uniform(0, math.tau), dice.uniform(0, math.tau, 3)
    to_go = max(0, 1 - seconds / SWING_SECONDS)
    shake = np.sin(phases + seconds * np.array([5, 7, 3]))
    view = cv2.getRotationMatrix2D(
        (width / 2, height / 2), 12 * to_go + shake[2], 0.9 * min(size[0] / width, size[1] / height)
    )
    heading = np.array([math.cos(way), math.sin(way)])
    view[:, 2] += np.subtract(size, (width, height)) / 2 + 900 * to_go * heading + 14 * shake[:2]
    table = np.median(np.vstack([image[0], image[-1], image[:, 0], image[:, -1]]), 0).tolist()
    frame = cv2.warpAffine(image, view, size, borderValue=table)
    if to_go or smear:
        frame = smeared(frame, smear or 0.01).astype(np.uint8)
    return cv2.imencode(".jpg", frame, (cv2.IMWRITE_JPEG_QUALITY, 85))[1].tobytes()


def write_film(path, photo, seconds=10):
    """Few of its frames differ, so that it is quick to make. The browser plays it again when it ends."""
    image = sized(cv2.imdecode(np.frombuffer(photo, np.uint8), cv2.IMREAD_COLOR))
    frames = [frame_at(image, step / 3) for step in range(3 * SWING_SECONDS + 4)]
    swing, held = frames[:-4], frames[-4:]
    path.write_bytes(
        b"".join(frame * (FRAMES_A_SECOND // 3) for frame in (*swing, *held * (3 * seconds // 4)))
    )
