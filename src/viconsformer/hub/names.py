"""Names that may be published. A local path says who the user is, and means nothing on another machine."""

import re
from pathlib import Path, PureWindowsPath

from ..core.text import strip_accents
from ..utils.hub_ids import looks_like_hub_id

_LONGEST_ID = 96


def is_on_hub(source: str | None) -> bool:
    """Tell a Hub id from a relative path of two parts, as the loaders do: a path that exists comes first.

    Args:
        source: of a model or a data set.

    Returns:
        Whether it names a repository.
    """
    return source is not None and looks_like_hub_id(source) and not Path(source).exists()


def public_name(source: str) -> str:
    """Name a model or a data set without giving its path away.

    Args:
        source: a Hub id or a path.

    Returns:
        A Hub id as it is; of a path, only the last part.
    """
    return source if is_on_hub(source) else PureWindowsPath(Path(source).resolve()).name


def public_extractor(name: str) -> str:
    """Name an extractor without giving its path away.

    Args:
        name: a plain name such as `vinvl`, a Hub id or a path.

    Returns:
        The name, or "" for a path. A plain name stays, whatever folders the working one holds.
    """
    is_path = re.search(r"[/\\]", name) is not None and not is_on_hub(name)
    return "" if is_path else name


def dataset_id(source: str) -> str:
    """Make the `dataset.type` of a card's results, which the Hub takes only in the form of a repository's id.

    Args:
        source: a Hub id or a path, such as "Hóa đơn 2024.xlsx".

    Returns:
        A Hub id as it is; otherwise ASCII words joined by hyphens, such as "Hoa-don-2024-xlsx".
    """
    if is_on_hub(source) and source.isascii():
        return source
    words = re.findall(r"[A-Za-z0-9]+", strip_accents(public_name(source)))
    return "-".join(words)[:_LONGEST_ID].rstrip("-") or "local-data"
