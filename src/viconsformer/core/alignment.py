"""Finding where in the input each token of an answer comes from."""

from collections.abc import Hashable, Sequence

_CANDIDATES_KEPT = 16


def align(
    answer: Sequence[Hashable], source: Sequence[Hashable], position_costs: Sequence[float] | None = None
) -> list[int]:
    """Find the cheapest path through `source` that spells `answer`, which is the one with the fewest, shortest jumps.

    Args:
        answer: the tokens to find.
        source: the tokens to find them in.
        position_costs: what using each position of `source` costs besides, where a jump costs at least 1.

    Returns:
        For each token of `answer`, its position in `source`, or -1 if `source` does not hold it.
    """
    positions: dict[Hashable, list[int]] = {token: [] for token in answer}
    for position, token in enumerate(source):
        if token in positions:
            positions[token].append(position)

    if answer and position_costs is None:  # most answers are one run of the source, and no path is cheaper
        for start in positions[answer[0]]:
            if list(source[start : start + len(answer)]) == list(answer):
                return list(range(start, start + len(answer)))

    def jump(start: int, end: int) -> float:
        if start < 0 or end == start + 1:
            return 0.0
        return (1.0 if end > start else 2.0) + abs(end - start) / (2 * len(source))

    costs = {-1: 0.0}
    steps: list[dict[int, int]] = []  # for each token, the best position before each of its own
    for token in answer:
        likeliest = sorted(costs, key=costs.__getitem__)[:_CANDIDATES_KEPT]
        reached, came_from = {}, {}
        for end in positions[token]:
            starts = [*likeliest, end - 1] if end - 1 in costs else likeliest
            cost, came_from[end] = min((costs[start] + jump(start, end), start) for start in starts)
            reached[end] = cost + (position_costs[end] if position_costs else 0.0)
        steps.append(came_from)
        costs = reached or costs

    path, position = [], min(costs, key=costs.__getitem__)
    for came_from in reversed(steps):
        path.append(position if came_from else -1)
        position = came_from.get(position, position)
    return path[::-1]
