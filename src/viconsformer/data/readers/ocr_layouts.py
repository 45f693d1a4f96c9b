"""The JSON that PaddleOCR, EasyOCR, docTR and Google Vision give for one picture or document."""

import json
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np

from ...core.errors import InputError
from ...core.geometry import Orientation
from ...core.scene import Scene

# Gives the width and height of the picture. It is called only where the JSON does not have them.
PictureSize = Callable[[], tuple[int, int]]
Found = tuple[str, Any, float | None]  # a text, its box and its confidence

_GOOGLE_KEYS = {
    "responses",
    "error",
    "fullTextAnnotation",
    "full_text_annotation",
    "textAnnotations",
    "text_annotations",
}
# `DetectedBreak.BreakType`, by name as the REST API writes it, and by number as the Python client does.
_GOOGLE_LINE_ENDS = ("EOL_SURE_SPACE", "HYPHEN", "LINE_BREAK", 3, 4, 5)
_GOOGLE_BREAKS = ("SPACE", "SURE_SPACE", 1, 2, *_GOOGLE_LINE_ENDS)


def _page(found: Sequence[Found], size: Sequence[int], **fields: Any) -> Scene:
    texts, boxes, scores = zip(*found, strict=True) if found else ((), (), ())
    width, height = size
    return Scene(texts, boxes, scores=None if None in scores else scores, width=width, height=height, **fields)


def _paddle_3(result: Mapping[str, Any], size: PictureSize) -> list[Scene]:
    """`save_to_json`. If PaddleOCR turned the picture upright, its boxes are those of the turned one."""
    if result.get("page_index") is not None:
        raise InputError("it is one page of a document. Run PaddleOCR on a picture of each page, and ask about those.")
    orientation = Orientation(max(0, result.get("doc_preprocessor_res", {}).get("angle", 0)))
    shown_size = size()
    turned_size = shown_size[::-1] if orientation.is_sideways else shown_size
    boxes = [orientation.to_shown(np.divide(points, turned_size)) * shown_size for points in result["rec_polys"]]
    found = list(zip(result["rec_texts"], boxes, result["rec_scores"], strict=True))
    return [_page(found, shown_size, rotation=orientation.rotation)]


def _is_paddle_2_line(item: Any) -> bool:
    return isinstance(item, list) and len(item) == 2 and isinstance(item[1], list) and isinstance(item[1][0], str)


def _paddle_2(result: list[Any], size: PictureSize) -> list[Scene]:
    """`ocr()` gives a list of lines for each page, or `None` for a page without text."""
    if _is_paddle_2_line(result[0]):
        result = [result]  # the page alone was saved
    if len(result) > 1:
        raise InputError("it has several pages. Run PaddleOCR on a picture of each page, and ask about those.")
    return [_page([(text, box, score) for box, (text, score) in result[0] or []], size())]


def _easyocr_line(item: Any) -> Found:
    if isinstance(item, str):  # output_format="json"
        item = json.loads(item)
    if isinstance(item, dict):
        return item["text"], item["boxes"], item.get("confident")
    box, text, *score = item  # a paragraph has no confidence
    return text, box, score[0] if score else None


def _is_easyocr_line(item: Any) -> bool:
    return isinstance(item, str | dict) or (isinstance(item, list) and len(item) > 1 and isinstance(item[1], str))


def _doctr_page(page: Mapping[str, Any]) -> Scene:
    """Its boxes run from 0 to 1. The words of a table are in its cells, and not in the blocks."""
    lines = [line["words"] for block in page["blocks"] for line in block["lines"]]
    lines += [[cell] for table in page.get("tables", ()) for cell in table["cells"] if cell["value"]]
    height, width = page["dimensions"]
    found = [(word["value"], word["geometry"], word["confidence"]) for words in lines for word in words]
    return _page(found, (width, height), line_ids=[number for number, words in enumerate(lines) for _ in words])


def _google_field(message: Mapping[str, Any], name: str) -> Any:
    """A field by either of its spellings. JSON leaves out one that is empty."""
    first, *others = name.split("_")
    return message.get(name) or message.get(first + "".join(map(str.title, others))) or {}


def _google_points(polygon: Mapping[str, Any]) -> list[list[float]]:
    vertices = polygon.get("vertices") or _google_field(polygon, "normalized_vertices")
    return [[vertex.get("x", 0), vertex.get("y", 0)] for vertex in vertices]  # a 0 is left out


def _google_break(word: Mapping[str, Any]) -> Any:
    found = _google_field(_google_field(word["symbols"][-1], "property"), "detected_break")
    return found.get("type", found.get("type_"))


def _google_text(words: Sequence[Mapping[str, Any]]) -> Found:
    """Google makes a word of each mark, as in `ĐT`, `:`. Those with no break between them are one text."""
    text = "".join(symbol["text"] for word in words for symbol in word["symbols"])
    first, last = (_google_points(_google_field(word, "bounding_box")) for word in (words[0], words[-1]))
    # Corners run clockwise from the top left of the text, however that is turned.
    return text, [first[0], last[1], last[2], first[3]], min(word.get("confidence", 0) for word in words) or None


def _google_page(page: Mapping[str, Any]) -> Scene:
    found, line_ids, line = [], [], 0
    for paragraph in (each for block in page.get("blocks", ()) for each in block.get("paragraphs", ())):
        unbroken = []
        for word in paragraph["words"]:
            unbroken.append(word)
            if _google_break(word) in _GOOGLE_BREAKS or word is paragraph["words"][-1]:
                found.append(_google_text(unbroken))
                line_ids.append(line)
                unbroken = []
            line += _google_break(word) in _GOOGLE_LINE_ENDS
        line += 1
    return _page(found, (page["width"], page["height"]), line_ids=line_ids)


def _google(response: Mapping[str, Any], size: PictureSize) -> list[Scene]:
    if message := _google_field(response, "error").get("message"):
        raise InputError(f"it holds Google Vision's error {message!r:.100}. Send the picture again.")
    if "responses" in response:
        inner = response["responses"]
        if len(inner) > 1 and not all(_google_field(_google_field(each, "context"), "page_number") for each in inner):
            raise InputError("it has the responses for several pictures. Save each in a file named after its picture.")
        return [page for each in inner for page in _google(each, size)]
    if pages := _google_field(response, "full_text_annotation").get("pages"):
        return [_google_page(page) for page in pages]
    words = list(_google_field(response, "text_annotations"))[1:]  # the first is the whole text
    found = [(word["description"], _google_points(_google_field(word, "bounding_poly")), None) for word in words]
    return [_page(found, size()) if found else Scene()]


def _read_pages(result: Any, size: PictureSize) -> tuple[str | None, list[Scene]]:
    if result is None or result in ([], {}):
        return None, [Scene()]
    if isinstance(result, list):
        if _is_easyocr_line(result[0]):
            return "easyocr", [_page([_easyocr_line(item) for item in result], size())]
        return "paddleocr", _paddle_2(result, size)
    result = result.get("res", result)  # PaddleOCR's `json` property
    if "rec_texts" in result:
        return "paddleocr", _paddle_3(result, size)
    if "pages" in result or "blocks" in result:
        return "doctr", [_doctr_page(page) for page in result.get("pages", [result])]
    if result.keys() & _GOOGLE_KEYS or not any(result.values()):
        return "google-vision", _google(result, size)
    raise KeyError(next(iter(result)))


def read_ocr_result(result: Any, size: PictureSize) -> Scene:
    """Turn what another OCR found in one picture into a scene.

    Args:
        result: its output, as JSON gives it back.
        size: gives the picture's width and height.

    Returns:
        The scene, whose `extractors` name the engine. An empty result, which any of them may give, names none.
    """
    try:
        engine, (first, *later_pages) = _read_pages(result, size)
    except InputError:
        raise
    except (KeyError, IndexError, TypeError, ValueError, AttributeError) as error:
        raise InputError(
            "not the whole output of PaddleOCR, EasyOCR, docTR or Google Vision, with texts and their boxes. "
            "Save it as docs/pictures.md shows."
        ) from error
    extractors = {"text": engine} if engine else {}
    later_pages = [page.replace(extractors=extractors) for page in later_pages]
    return first.replace(extractors=extractors, later_pages=later_pages)
