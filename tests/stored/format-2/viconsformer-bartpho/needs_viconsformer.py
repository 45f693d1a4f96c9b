raise ImportError(
    "This checkpoint needs the viconsformer package: run `pip install .` in a clone of the viconsformer repository. "
    "Then put `import viconsformer.models` before loading it."
)
