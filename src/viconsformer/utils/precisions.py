"""The kinds of arithmetic that a model can answer in."""

PRECISIONS = ("float32", "bf16", "int8", "fastest")
