"""An exact Tetris engine, and fast Gymnasium environments on real rules.

>>> game = Game("guideline", seed=1)
>>> game.place(Bot().choose(game)).lines
0

Importing this package registers `tetris_core/Keys-v0`, `tetris_core/Drops-v0` and
`tetris_core/Placements-v0` with Gymnasium.
"""

import gymnasium

from ._env import TetrisEnv
from ._native import (
    BUTTONS,
    MODES,
    PRESETS,
    Bot,
    Game,
    PerfectClear,
    Replay,
    Rules,
    Study,
    __version__,
    decode_fumen,
    queues,
)
from ._picture import Picture
from ._values import (
    FEATURES,
    Chance,
    Cover,
    FumenPage,
    Outcome,
    Placement,
    Setup,
    Solution,
    Solutions,
)
from ._vector_env import TetrisVectorEnv

__all__ = [
    "BUTTONS",
    "FEATURES",
    "MODES",
    "PRESETS",
    "Bot",
    "Chance",
    "Cover",
    "FumenPage",
    "Game",
    "Outcome",
    "PerfectClear",
    "Picture",
    "Placement",
    "Replay",
    "Rules",
    "Setup",
    "Solution",
    "Solutions",
    "Study",
    "TetrisEnv",
    "TetrisVectorEnv",
    "__version__",
    "decode_fumen",
    "queues",
]

for _name in ["Keys", "Drops", "Placements"]:
    gymnasium.register(
        f"tetris_core/{_name}-v0",
        entry_point="tetris_core:TetrisEnv",
        vector_entry_point="tetris_core:TetrisVectorEnv",
        kwargs={"actions": _name.lower()},
    )
