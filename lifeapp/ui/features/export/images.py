"""From Pillow's images to Qt's."""

from PIL import Image
from PySide6.QtGui import QImage


def to_qt(image: Image.Image) -> QImage:
    pixels, layout = image.convert("RGB").tobytes(), QImage.Format.Format_RGB888
    return QImage(pixels, image.width, image.height, 3 * image.width, layout).copy()
