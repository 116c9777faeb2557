"""Reads the keywords that say where games start, which may have a value for each game."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from ._native import Rules, Start

START_KEYWORDS = ["board", "page", "queue", "then_random", "held"]


def starts_of(rules: Rules, keywords: Mapping[str, Any], games: int) -> list[Start | None]:
    """Each game's start. The list is empty if there are no keywords."""
    if not keywords:
        return []
    lists = {name: value for name, value in keywords.items() if is_per_game(name, value)}
    if not lists:
        return [Start(rules, **keywords)] * games
    for name, values in lists.items():
        if len(values) != games:
            raise ValueError(f"{name} has {len(values)} items, but must have {games}, one a game")
    starts: list[Start | None] = []
    for game in range(games):
        own = {**keywords, **{name: values[game] for name, values in lists.items()}}
        try:
            starts.append(Start(rules, **{name: it for name, it in own.items() if it is not None}))
        except ValueError as error:
            raise ValueError(f"game {game}: {error}") from None
    return starts


def is_per_game(name: str, value: Any) -> bool:
    """Whether the value of a keyword is a list, with an item for each game."""
    if isinstance(value, np.ndarray) and value.dtype.kind not in "OU":
        return value.ndim == (3 if name == "board" else 1)
    if not isinstance(value, list | tuple | np.ndarray):
        return False
    # One board can itself be a list, of rows of numbers.
    return name != "board" or any(it is None or isinstance(it, str) or _is_grid(it) for it in value)


def _is_grid(value: Any) -> bool:
    return np.iterable(value) and any(np.iterable(row) for row in value)
