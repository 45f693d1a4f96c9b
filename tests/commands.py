"""Command lines for tests. A command takes each option once, so a test's own options replace the usual ones."""


def with_options(usual, more):
    """Join two lists of `--name value` words. An option of `more` takes the place of the same one in `usual`."""
    options = {}
    for word in [*usual, *more]:
        if str(word).startswith("--"):
            values = options[word] = []
        else:
            values.append(word)
    return [word for name, values in options.items() for word in (name, *values)]


def stop(*_, **__):
    """Stand in for a function, as Ctrl-C there would."""
    raise KeyboardInterrupt
