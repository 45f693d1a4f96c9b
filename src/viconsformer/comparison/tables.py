"""Writing a table of plain text as Markdown and as LaTeX."""

from collections.abc import Sequence

from ..utils.escaping import markdown_text

_LATEX = {
    **{mark: f"\\{mark}" for mark in "&%$#_{}"},
    **{"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}", "|": r"\textbar{}"},
    **{"<": r"\textless{}", ">": r"\textgreater{}", "[": "{[}", "]": "{]}", "*": "{*}", "±": r"$\pm$"},
}


def _in_latex(text: str) -> str:
    return " ".join(text.split()).translate(str.maketrans(_LATEX))


def markdown_table(title: str, rows: Sequence[Sequence[str]], caption: str) -> str:
    lines = [f"| {' | '.join(map(markdown_text, row))} |" for row in rows]
    lines.insert(1, "| --- " * len(rows[0]) + "|")
    return "\n".join([f"### {markdown_text(title)}", "", *lines, "", markdown_text(caption), ""])


def latex_table(title: str, rows: Sequence[Sequence[str]], caption: str) -> str:
    """It needs the booktabs package."""
    heading, *lines = (" & ".join(map(_in_latex, row)) + r" \\" for row in rows)
    start = [r"\begin{table}", r"\centering", rf"\caption{{{_in_latex(f'{title}. {caption}')}}}"]
    body = [rf"\begin{{tabular}}{{{'l' * len(rows[0])}}}", r"\toprule", heading, r"\midrule", *lines, r"\bottomrule"]
    return "\n".join([*start, *body, r"\end{tabular}", r"\end{table}", ""])
