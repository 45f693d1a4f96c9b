"""The demo's page and its server.

Gradio takes the uploads, queues the questions and deletes old files. The page is one HTML component that keeps each
photo together with its answers, so a late reply cannot appear beside another photo.
"""

import os
import sys
from pathlib import Path
from typing import Any

import gradio as gr
import yaml
from PIL import Image

from ..core.errors import InputError
from ..explaining.drawing import COLOURS
from ..pipelines import VQAPipeline
from ..utils.logging import get_logger
from ..utils.starters import starter_path
from .examples import ASSETS, examples_for_page
from .replies import UNSURE_BELOW, Replies

logger = get_logger(__name__)

_USERS_AT_ONCE = 8
_KEEP_UPLOADS = 3600  # seconds
_MAX_UPLOAD_BYTES = 100_000_000
# A phone has no width to spare, and nothing can be sticky inside a frame that clips or scrolls.
_FRAME_CSS = """
.gradio-container .app { padding: 0 !important }
.gradio-container, .gradio-container :has(.demo) { overflow: visible !important }
"""


def _asset(name: str) -> str:
    return (ASSETS / name).read_text(encoding="utf-8")


def _kind_of_model(pipe: VQAPipeline) -> str:
    """Which of the page's descriptions of what can be asked fits this model."""
    if not pipe.processor.scene_needs.text:
        return "objects"
    return "starter" if Path(pipe.model.name_or_path) == starter_path() else "text"


def build(pipe: VQAPipeline) -> gr.Blocks:
    """Return the page that asks `pipe`. Whatever comes from a photo or a question is shown as plain text."""
    kind = _kind_of_model(pipe)
    settings = {
        "wording": yaml.safe_load(_asset("wording.yaml")),
        "kind": kind,
        "examples": [] if kind == "objects" else examples_for_page(),
        "colours": COLOURS,
        "unsureBelow": UNSURE_BELOW,
        "maxUploadBytes": _MAX_UPLOAD_BYTES,
    }
    with gr.Blocks(title="viconsformer", analytics_enabled=False, delete_cache=(_KEEP_UPLOADS,) * 2) as page:
        gr.HTML(
            html_template=_asset("page.html"),
            css_template=_asset("page.css"),
            js_on_load=_asset("page.js"),
            apply_default_css=False,
            settings=settings,
        )
        replies = Replies(pipe, uploads=page.upload_file_set)
        gr.api(replies.show, api_name="show", concurrency_limit=_USERS_AT_ONCE)
        for step in (replies.read, replies.ask):
            gr.api(step, api_name=step.__name__, concurrency_limit=_USERS_AT_ONCE, concurrency_id="model")
    return page


def serve(
    pipe: VQAPipeline,
    host: str = "127.0.0.1",
    port: int | None = None,
    prevent_thread_lock: bool = False,
    **options: Any,
) -> Any:
    """Start the demo.

    Args:
        pipe: what answers.
        host: the address to listen on.
        port: by default, the first free one from 7860.
        prevent_thread_lock: return at once. Otherwise a script waits here until Ctrl-C.
        options: those of Gradio's `launch`.

    Returns:
        What `launch` does: the app, its local address, and `None` for a shared one.

    Raises:
        InputError: if the model cannot answer about a photo, or the port is in use.
    """
    pipe(Image.new("RGB", (64, 64)), "Đây là gì?")  # loads the extractors, so that their faults show in the terminal
    os.environ.update(GRADIO_ANALYTICS_ENABLED="False", GRADIO_RUN_HISTORY="False")
    theme = gr.themes.Default(font=["system-ui", "sans-serif"], font_mono=["monospace"])  # no fonts from the web
    options.setdefault("quiet", True)  # Gradio's own notices name options that we do not have
    page = build(pipe)
    try:
        launched = page.launch(
            server_name=host,
            server_port=port,
            share=False,
            theme=theme,
            css=_FRAME_CSS,
            max_file_size=_MAX_UPLOAD_BYTES,
            ssr_mode=False,
            footer_links=[],
            enable_monitoring=False,
            prevent_thread_lock=True,
            **options,
        )
    except OSError as error:
        if "Cannot find empty port" not in str(error):
            raise
        place = f"port {port}" if port else "any port"
        raise InputError(
            f"cannot listen on {place} of {host}. Give another --port if it is in use, and check any --host."
        ) from None
    logger.info(f"Open {page.local_url} in a browser. Press Ctrl-C to stop.")
    is_interactive = hasattr(sys, "ps1")
    if not prevent_thread_lock and not is_interactive:
        page.block_thread()
    return launched
