"""The learning tasks of the npm package pitchsight, as Gymnasium environments."""

import gymnasium

from .environments import Env, VectorEnv
from .node import PitchsightError

__all__ = ["Env", "PitchsightError", "VectorEnv"]

for _task in ("walk", "kick"):
    gymnasium.register(
        f"pitchsight/{_task.title()}-v0",
        entry_point="pitchsight:Env",
        vector_entry_point="pitchsight:VectorEnv",
        kwargs={"task": _task},
    )
