"""A Word document as Markdown."""

import io
from zipfile import ZipFile

import mammoth

from app.importing.knowledge.html import read_html
from app.importing.knowledge.sections import Document
from memory.kit.errors import Refused

MAX_UNPACKED_BYTES = 50_000_000
_STYLES = """
p[style-name='Title'] => h1:fresh
p[style-name^='toc'] => !
p[style-name^='Contents'] => !
p[style-name='List Number'] => ol > li:fresh
p[style-name='List Bullet'] => ul > li:fresh
""" + "\n".join(f"p[style-name='Heading {level}'] => h{level + 1}:fresh" for level in range(1, 6))


def read_word(data: bytes, name: str) -> Document:
    try:
        with ZipFile(io.BytesIO(data)) as archive:
            size = sum(member.file_size for member in archive.infolist() if member.filename.endswith(("xml", "rels")))
        if size > MAX_UNPACKED_BYTES:
            raise Refused(f"{name} unpacks to more than {MAX_UNPACKED_BYTES // 1_000_000} MB of text. Split it.")
        html = mammoth.convert_to_html(
            io.BytesIO(data), style_map=_STYLES, convert_image=lambda image: [], include_embedded_style_map=False
        ).value
    except Refused:
        raise
    except Exception as error:  # mammoth lets through whatever its zip and XML readers raise.
        raise Refused(f"{name} is damaged, has a password, or is not a .docx file. Save it again as .docx.") from error
    return read_html(html)
