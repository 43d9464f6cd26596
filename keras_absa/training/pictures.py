"""The images that TensorBoard shows, each of shape `(1, height, width, 3)`."""

from collections.abc import Sequence

import numpy as np
from PIL import Image, ImageDraw, ImageFont

FONT = ImageFont.load_default(18)
LINE = 32
WIDTH = 480


def confusion_picture(confusion: np.ndarray, labels: Sequence[str]) -> np.ndarray:
    """Counts, shaded by their share of the true class."""
    names = [label[:14] for label in labels]
    cell = 24 + int(max(FONT.getlength(name) for name in [*names, "true / guess"]))
    image = Image.new("RGB", (cell * (len(names) + 1), 2 * LINE * (len(names) + 1)), "white")
    draw = ImageDraw.Draw(image)
    shares = np.pad(confusion / np.maximum(confusion.sum(1, keepdims=True), 1), [(1, 0), (1, 0)])
    table = [
        ["true / guess", *names],
        *([name, *row] for name, row in zip(names, confusion, strict=True)),
    ]
    for (y, x), share in np.ndenumerate(shares):
        _box(draw, (x * cell, y * 2 * LINE, cell, 2 * LINE), str(table[y][x]), share)
    return np.asarray(image)[None]


def attention_picture(rows: Sequence[tuple[list[str], np.ndarray, range, str]]) -> np.ndarray:
    """For each `(words, weights, aspect, caption)`, the words shaded and the aspect outlined."""
    image = Image.new("RGB", (WIDTH, LINE * sum(len(row[0]) + 3 for row in rows)), "white")
    draw = ImageDraw.Draw(image)
    y = 8
    for words, weights, aspect, caption in rows:
        draw.text((8, y + 6), caption, "dimgray", FONT)
        x, y = 8, y + LINE
        for index, word in enumerate(words):
            width = int(FONT.getlength(word)) + 10
            if x + width > WIDTH:
                x, y = 8, y + LINE
            _box(
                draw, (x, y, width, LINE - 2), word, weights[index] / weights.max(), index in aspect
            )
            x += width + 1
        y += LINE + 12
    return np.asarray(image)[None, :y]


def _box(
    draw: ImageDraw.ImageDraw, place: tuple[int, ...], text: str, heat: float, outline: bool = False
) -> None:
    x, y, width, height = place
    fill = (255, int(255 - 105 * heat), int(255 - 215 * heat))
    draw.rectangle((x, y, x + width, y + height), fill, "black" if outline else None, 2)
    draw.text((x + width / 2, y + height / 2), text, "black", FONT, anchor="mm")
