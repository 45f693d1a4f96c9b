"""The web demo."""

import os
from random import Random
from typing import Any

import gradio as gr

from .core.errors import InputError
from .data.synthetic import draw, make_up
from .explaining.drawing import COLOURS
from .pipelines import VQAPipeline

_EXAMPLES = (
    ("shop", 10, "Cửa hàng này tên gì?"),
    ("prices", 10, "Cà phê trứng giá bao nhiêu?"),
    ("cover", 2, "Ai là tác giả?"),
)
_USERS_AT_ONCE = 8
_KEEP_UPLOADS = 3600  # seconds


def _examples() -> list[list[Any]]:
    seeded = [(kind, Random(seed), question) for kind, seed, question in _EXAMPLES]
    return [[draw(make_up(kind, rng, clutter=False), rng), question] for kind, rng, question in seeded]


def _photo_input() -> gr.Image:
    photo = gr.Image(
        label="Photo", type="filepath", image_mode=None, format="png", sources=["upload", "clipboard"], height=380
    )
    stock_preprocess = photo.preprocess

    def uploaded_path(payload: Any) -> Any:
        return payload.path if payload and payload.path else stock_preprocess(payload)

    # Gradio would open the upload with Pillow, and fail on a PDF, a HEIC or a damaged file without saying why.
    photo.preprocess = uploaded_path  # type: ignore[method-assign]
    return photo


def build(pipe: VQAPipeline) -> gr.Blocks:
    """Return the page that asks `pipe`. Whatever comes from a photo or a question is shown as plain text."""

    def ask(photo: str | None, question: str, document: str | None = None) -> tuple[Any, ...]:
        upload = photo or document
        try:
            if not upload:
                raise InputError("drop a photo first.")
            explanation = pipe.explain(upload, question)
        except InputError as error:
            message = str(error).removeprefix(f"{upload}: ")
            return message[0].upper() + message[1:], "", None, []
        found = explanation.findings
        phrases = [
            part for at, text in enumerate(found.phrases) for part in ((text, str(at % len(COLOURS))), (" ", None))
        ]
        text, score = found.answer.text, f"{found.answer.score:.0%}"
        if found.answer.page:
            score += f", page {found.answer.page}"
        return text or "(no answer found in the picture)", score if text else "", explanation.outlined(), phrases

    with gr.Blocks(title="viconsformer", analytics_enabled=False, delete_cache=(_KEEP_UPLOADS,) * 2) as page:
        gr.Markdown("# Ask about a photo, in Vietnamese")
        with gr.Row():
            with gr.Column():
                photo = _photo_input()
                # The photo's box takes only what a browser can show.
                document = gr.File(label="Or a PDF or TIFF", file_types=[".pdf", ".tif", ".tiff"], height=120)
                question = gr.Textbox(label="Question", placeholder="Cửa hàng này tên gì?", max_lines=1)
                button = gr.Button("Ask", variant="primary")
                gr.Examples(_examples(), [photo, question], cache_examples=False)
            with gr.Column():
                with gr.Row():
                    answer = gr.Textbox(label="Answer", scale=4, interactive=False)
                    confidence = gr.Textbox(label="Confidence", min_width=100, interactive=False)
                outlined = gr.Image(label="The answer's words, in red", height=380, interactive=False)
                constituents = gr.HighlightedText(
                    label="Constituents",
                    color_map={str(at): colour + "55" for at, colour in enumerate(COLOURS)},
                    show_inline_category=False,
                )
        # Whichever of the two was given last is the one asked about.
        document.upload(lambda: None, outputs=photo, api_visibility="private")
        photo.change(lambda path: None if path else gr.skip(), photo, document, api_visibility="private")
        gr.on(
            [button.click, question.submit],
            ask,
            [photo, question, document],
            [answer, confidence, outlined, constituents],
            concurrency_limit=_USERS_AT_ONCE,
            api_name="ask",
        )
    return page


def serve(pipe: VQAPipeline, host: str = "127.0.0.1", port: int | None = None, **options: Any) -> Any:
    """Start the demo.

    Args:
        pipe: what answers.
        host: the address to listen on.
        port: by default, the first free one from 7860.
        options: those of Gradio's `launch`.

    Returns:
        What `launch` does: the app, its local address, and `None` for a shared one.
    """
    os.environ.update(GRADIO_ANALYTICS_ENABLED="False", GRADIO_RUN_HISTORY="False")
    theme = gr.themes.Default(font=["system-ui", "sans-serif"], font_mono=["monospace"])  # no fonts from the web
    return build(pipe).launch(
        server_name=host,
        server_port=port,
        share=False,
        theme=theme,
        max_file_size="100mb",
        ssr_mode=False,
        footer_links=[],
        enable_monitoring=False,
        **options,
    )
