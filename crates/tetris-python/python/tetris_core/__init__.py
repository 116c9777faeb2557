"""An exact Tetris engine, and fast Gymnasium environments on real rules.

>>> game = Game("guideline", seed=1)
>>> game.place(Bot().choose(game)).lines
0

Importing this package registers `tetris_core/Keys-v0`, `Pad-v0`, `Drops-v0`, `Placements-v0` and
`Versus-v0` with Gymnasium. `tetris_core.versus` has a PettingZoo environment for two learners.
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
    State,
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
    "State",
    "Study",
    "TetrisEnv",
    "TetrisVectorEnv",
    "__version__",
    "decode_fumen",
    "queues",
]

for _name in ["Keys", "Pad", "Drops", "Placements", "Versus"]:
    gymnasium.register(
        f"tetris_core/{_name}-v0",
        entry_point="tetris_core:TetrisEnv",
        vector_entry_point="tetris_core:TetrisVectorEnv",
        kwargs={"actions": _name.lower()},
    )
