"""Between Pillow's images and Qt's."""

from PIL import Image
from PySide6.QtGui import QImage


def to_qt(image: Image.Image) -> QImage:
    pixels, layout = image.convert("RGB").tobytes(), QImage.Format.Format_RGB888
    return QImage(pixels, image.width, image.height, 3 * image.width, layout).copy()


def from_qt(image: QImage) -> Image.Image:
    image = image.convertToFormat(QImage.Format.Format_RGBA8888)
    return Image.frombytes("RGBA", (image.width(), image.height()), bytes(image.constBits()))
