"""A Griffe extension that gives the API reference the type and the default of each config field.

transformers makes a config a dataclass only when it is imported, so Griffe would show every field as "required".
"""

from typing import Any

from griffe import Class, DocstringSectionParameters, Extension


class DescribeFields(Extension):
    """Completes a class's `Args:` from the fields that its body declares."""

    def on_class(self, *, cls: Class, **_: Any) -> None:
        """Copy the type and the value of each field of `cls` to its entry in the docstring."""
        if cls.docstring is None or not cls.name.endswith("Config"):
            return
        for section in cls.docstring.parsed:
            if isinstance(section, DocstringSectionParameters):
                for entry in section.value:
                    field = cls.attributes[entry.name]
                    entry.annotation, entry.value = field.annotation, field.value
