"""Telling the id of a Hub repository from a path."""

import re

_HUB_ID = re.compile(r"\w[\w.-]*/\w[\w.-]*")


def looks_like_hub_id(name: str) -> bool:
    """Tell whether a name has the form `owner/repository`.

    Args:
        name: a path or an id. Neither the disk nor the Hub is asked, so a relative path of two parts passes too.

    Returns:
        Whether it could be a Hub id.
    """
    return _HUB_ID.fullmatch(name) is not None
