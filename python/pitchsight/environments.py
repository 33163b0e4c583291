"""Gymnasium's two interfaces. Observations, actions, rewards and ends are all the task's, in Node."""

import base64
import os
import re

import gymnasium
import numpy as np
from gymnasium.vector.utils import batch_space

from .node import Node

FLOAT = np.dtype("<f4")
LARGEST = np.finfo(FLOAT).max
# JavaScript's integers are exact below this.
SEEDS = 2**53


class Env(gymnasium.Env):
    """One task in one Node process.

    `task` is "walk", "kick", or the path of a module whose default export is a task. The options are `robot_type` and
    those of `Environment.start`, in snake case.
    """

    def __init__(self, task, render_mode=None, **options):
        if render_mode is not None:
            raise TypeError(f"A pitchsight environment has no render_mode {render_mode!r}.")
        self._node = Node(task)
        options = {re.sub("_(.)", lambda m: m[1].upper(), key): x for key, x in options.items() if x is not None}
        try:
            self._node.send("start", task=task, options=options)
            sizes = self._node.receive()
        except BaseException:
            self.close()
            raise
        self.observation_space = gymnasium.spaces.Box(-LARGEST, LARGEST, (sizes["observationSize"],), FLOAT)
        self.action_space = gymnasium.spaces.Box(-1, 1, (sizes["actionSize"],), FLOAT)

    def reset(self, *, seed=None, options=None):
        self._send_reset(seed, options)
        return self._receive()[0], {}

    def step(self, action):
        self._send_step(action)
        return self._receive()

    def close(self):
        self._node.close()

    def _send_reset(self, seed, options=None):
        if options:
            raise ValueError("reset() takes no options. Give them when you make the environment.")
        super().reset(seed=seed)
        self._node.send("reset", seed=self.np_random.integers(SEEDS) if seed is None else seed % SEEDS)

    def _send_step(self, action):
        self._node.send("step", action=base64.b64encode(np.asarray(action, FLOAT).tobytes()).decode())

    def _receive(self):
        reply = self._node.receive()
        observation = np.frombuffer(bytearray(base64.b64decode(reply["observation"])), FLOAT)
        if "reward" not in reply:
            return observation, 0.0, False, False, {}
        info = reply["info"]
        # JSON writes 0.0 as 0, and a vector environment would then round the others' terms to integers.
        info["rewards"] = {name: float(term) for name, term in info["rewards"].items()}
        return observation, float(reply["reward"]), reply["terminated"], reply["truncated"], info


class VectorEnv(gymnasium.vector.VectorEnv):
    """Copies of an `Env` that step at once, by default one per core. One that has ended resets in the next step."""

    metadata = {"autoreset_mode": gymnasium.vector.AutoresetMode.NEXT_STEP}
    # Gymnasium 1.1 also closes one that failed to start.
    envs = ()

    def __init__(self, task, num_envs=None, **options):
        self.num_envs = usable_cores() if num_envs is None else num_envs
        if self.num_envs < 1:
            raise ValueError(f"num_envs must be 1 or more, not {num_envs}.")
        self.envs = [Env(task, **options) for _ in range(self.num_envs)]
        self.single_observation_space = self.envs[0].observation_space
        self.single_action_space = self.envs[0].action_space
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self._ended = np.zeros(self.num_envs, bool)

    def reset(self, *, seed=None, options=None):
        if seed is None or isinstance(seed, int):
            seed = [None if seed is None else seed + k for k in range(self.num_envs)]
        for env, own_seed in self._paired(seed, "seeds"):
            env._send_reset(own_seed, options)
        return self._receive()[0], {}

    def step(self, actions):
        for (env, action), ended in zip(self._paired(actions, "actions"), self._ended):
            if ended:
                env._send_reset(None)
            else:
                env._send_step(action)
        return self._receive()

    def close_extras(self, **_):
        for env in self.envs:
            env.close()

    def _paired(self, values, name):
        if len(values) != self.num_envs:
            raise ValueError(f"{self.num_envs} environments need as many {name}, not {len(values)}.")
        return zip(self.envs, values)

    def _receive(self):
        *columns, own_infos = zip(*(env._receive() for env in self.envs))
        observations, rewards, terminated, truncated = map(np.array, columns)
        self._ended = terminated | truncated
        infos = {}
        for k, info in enumerate(own_infos):
            infos = self._add_info(infos, info, k)
        return observations, rewards, terminated, truncated, infos


def usable_cores():
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
