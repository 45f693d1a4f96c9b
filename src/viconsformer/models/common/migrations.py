"""Opening the weights of older checkpoint formats."""

import re
from typing import Any

# Format 2. PEFT finds `modules_to_save` by the end of a name, so no layer may have the name of its parent.
RENAMED_WEIGHTS = {r"^layout\.layout\.": "layout.typography."}


def rename_weights(_module: Any, state_dict: dict[str, Any], prefix: str, *_: Any) -> None:
    """Give old weights their present names, as a hook of `load_state_dict`, which `Trainer` resumes with."""
    for key in [key for key in state_dict if key.startswith(prefix)]:
        name = key.removeprefix(prefix)
        for pattern, replacement in RENAMED_WEIGHTS.items():
            name = re.sub(pattern, replacement, name)
        if prefix + name != key:
            state_dict[prefix + name] = state_dict.pop(key)
