"""Linear models with no negative coefficient, fitted for the least squared relative error."""

import math
from collections.abc import Mapping, Sequence

Features = Mapping[str, int]
Observation = tuple[Features, int]
Model = dict[str, float]
Matrix = list[list[float]]

TOLERANCE = 1e-9


def predict(model: Model, features: Features) -> float:
    return sum(weight * features.get(name, 0) for name, weight in model.items())


def fit(terms: Sequence[str], observations: Sequence[Observation]) -> Model:
    """Lawson and Hanson's active set method. A term that does not help gets 0."""
    # Dividing each row by its measured value makes every target 1, and the error relative.
    columns = [[row.get(term, 0) / value for row, value in observations] for term in terms]
    # Counts and bytes differ by a factor of a million; unit columns keep the system well scaled.
    norms = [math.hypot(*column) or 1.0 for column in columns]
    columns = [[x / norm for x in column] for column, norm in zip(columns, norms, strict=True)]
    gram = [[_dot(first, second) for second in columns] for first in columns]
    targets = [sum(column) for column in columns]

    weights: dict[int, float] = {}
    while True:
        gains = {
            i: targets[i] - sum(gram[i][j] * weight for j, weight in weights.items())
            for i in range(len(terms))
            if i not in weights
        }
        if max(gains.values(), default=0) < TOLERANCE:
            return {term: weights.get(i, 0) / norms[i] for i, term in enumerate(terms)}
        weights = _descend(gram, targets, {**weights, max(gains, key=gains.__getitem__): 0.0})


def leave_one_out(terms: Sequence[str], observations: Sequence[Observation]) -> list[float]:
    """Each observation's relative error under a fit to all the others."""
    return [
        predict(fit(terms, [*observations[:i], *observations[i + 1 :]]), features) / value - 1
        for i, (features, value) in enumerate(observations)
    ]


def _descend(gram: Matrix, targets: list[float], weights: dict[int, float]) -> dict[int, float]:
    """Moves to the optimum over the terms in `weights`, dropping each that reaches 0 on the way."""
    while True:
        solution = _solve([[*(gram[i][j] for j in weights), targets[i]] for i in weights])
        best = dict(zip(weights, solution, strict=True))
        steps = [(w / (w - best[i]), i) for i, w in weights.items() if best[i] < 0]
        if not steps:
            return best
        step, dropped = min(steps)
        weights = {i: w + step * (best[i] - w) for i, w in weights.items() if i != dropped}


def _solve(rows: Matrix) -> list[float]:
    """Gauss-Jordan elimination of an augmented matrix. Positive definite, so no pivoting."""
    for i in range(len(rows)):
        pivot = [x / rows[i][i] for x in rows[i]]
        rows = [[x - row[i] * p for x, p in zip(row, pivot, strict=True)] for row in rows]
        rows[i] = pivot
    return [row[-1] for row in rows]


def _dot(first: Sequence[float], second: Sequence[float]) -> float:
    return sum(a * b for a, b in zip(first, second, strict=True))
