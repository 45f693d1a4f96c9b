"""PDFs and TIFFs that tests make for themselves."""

import io

from PIL import Image, TiffImagePlugin

RED, GREEN, BLUE = (255, 0, 0), (0, 255, 0), (0, 0, 255)


def document(kind, pages, **options):
    """The bytes of a `PDF`, a `TIFF` or an animation. A page is a picture, or the colour of a plain one."""
    first, *rest = (page if isinstance(page, Image.Image) else Image.new("RGB", (60, 40), page) for page in pages)
    first.save(file := io.BytesIO(), kind, save_all=True, append_images=rest, **options)
    return file.getvalue()


def tiff_with_tags(*frames):
    """Each frame is a picture and its tags."""
    with TiffImagePlugin.AppendingTiffWriter(file := io.BytesIO()) as writer:
        for picture, tags in frames:
            picture.save(writer, "TIFF", tiffinfo=tags)
            writer.newFrame()
        return file.getvalue()


def written_pdf(page="/MediaBox [0 0 595 842]", catalog="", trailer="", objects=()):
    """A PDF of one page, with these entries in its dictionaries. Further `objects` are numbered from 4."""
    bodies = [
        f"<< /Type /Catalog /Pages 2 0 R {catalog} >>",
        "<< /Type /Pages /Kids [3 0 R] /Count 1 >>",
        f"<< /Type /Page /Parent 2 0 R {page} >>",
        *objects,
    ]
    text, table = "%PDF-1.7\n", f"xref\n0 {len(bodies) + 1}\n0000000000 65535 f \n"
    for number, body in enumerate(bodies, start=1):
        table += f"{len(text):010d} 00000 n \n"
        text += f"{number} 0 obj\n{body}\nendobj\n"
    end = f"trailer\n<< /Size {len(bodies) + 1} /Root 1 0 R {trailer} >>\nstartxref\n{len(text)}\n%%EOF\n"
    return (text + table + end).encode()


def encrypted_pdf():
    """The empty password does not match its key, which is all that a reader looks at before it asks for one."""
    lock = f"<< /Filter /Standard /V 1 /R 2 /P -4 /O <{'ab' * 32}> /U <{'cd' * 32}> >>"
    return written_pdf(trailer=f"/Encrypt 4 0 R /ID [<{'01' * 16}> <{'01' * 16}>]", objects=[lock])


def colour_of(picture):
    """The nearest pure colour at the picture's centre."""
    return tuple(255 * (value > 127) for value in picture.getpixel((picture.width // 2, picture.height // 2)))
