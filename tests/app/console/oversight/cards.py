"""Business cards to upload."""

import io

from PIL import Image, ImageDraw, ImageFont

CARD = ("Ana Costa", "Head of Purchasing", "Harbour Foods Ltd", "ana@harbourfoods.com", "+1 202 555 0188")


def card(lines=CARD, kind="PNG", turn=0):
    picture = Image.new("RGB", (1050, 600), "white")
    for place, line in enumerate(lines):
        ImageDraw.Draw(picture).text((70, 60 + 95 * place), line, "black", ImageFont.load_default(44))
    picture.rotate(turn, expand=True).save(file := io.BytesIO(), kind)
    return file.getvalue()
