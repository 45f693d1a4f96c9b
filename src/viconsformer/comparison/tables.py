"""Writing a table of plain text as Markdown and as LaTeX."""

from collections.abc import Sequence

from ..utils.escaping import markdown_text, terminal_text

_LATEX = {
    **{mark: f"\\{mark}" for mark in "&%$#_{}"},
    **{"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}", "|": r"\textbar{}"},
    **{"<": r"\textless{}", ">": r"\textgreater{}", "[": "{[}", "]": "{]}", "*": "{*}", "±": r"$\pm$"},
}


def _one_line(text: str) -> str:
    """With control characters spelt out, since the table is printed, and TeX refuses them."""
    return terminal_text(" ".join(text.split()))


def _in_markdown(text: str) -> str:
    return markdown_text(_one_line(text))


def _in_latex(text: str) -> str:
    return _one_line(text).translate(str.maketrans(_LATEX))


def markdown_table(title: str, rows: Sequence[Sequence[str]], caption: str) -> str:
    """Write a table as Markdown.

    Args:
        title: goes above it.
        rows: the headings, and then each row's cells.
        caption: goes below it.

    Returns:
        The text.
    """
    heading, *lines = [f"| {' | '.join(map(_in_markdown, row))} |" for row in rows]
    rule = "| --- " * len(rows[0]) + "|"
    return "\n".join([f"### {_in_markdown(title)}", "", heading, rule, *lines, "", _in_markdown(caption), ""])


def latex_table(title: str, rows: Sequence[Sequence[str]], caption: str) -> str:
    """Write a table as LaTeX, for the booktabs package.

    Args:
        title: begins the caption.
        rows: the headings, and then each row's cells.
        caption: the rest of it.

    Returns:
        The text of a `table` environment.
    """
    heading, *lines = [" & ".join(map(_in_latex, row)) + r" \\" for row in rows]
    return "\n".join(
        [
            r"\begin{table}",
            r"\centering",
            r"\caption{" + _in_latex(f"{title}. {caption}") + "}",
            r"\begin{tabular}{" + "l" * len(rows[0]) + "}",
            r"\toprule",
            heading,
            r"\midrule",
            *lines,
            r"\bottomrule",
            r"\end{tabular}",
            r"\end{table}",
            "",
        ]
    )
