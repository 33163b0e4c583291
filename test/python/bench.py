"""Steps of the T1's walk task per CPU second, of Python and all its processes. Needs rcssservermj and psutil."""

import statistics
import sys

import numpy as np
import pitchsight
import psutil

LEAST_RATIO = 4
ROUNDS = 5
STEPS = {"embedded": 3000, "installed": 400}


def cpu_seconds():
    python = psutil.Process()
    return sum(sum(process.cpu_times()[:2]) for process in [python, *python.children(recursive=True)])


def rate(env, steps):
    """With the falls and resets of a learner's first actions."""
    actions = np.random.default_rng(0).normal(0, 0.2, (steps, *env.action_space.shape))
    start = cpu_seconds()
    env.reset(seed=0)
    for action in actions:
        if any(env.step(action)[2:4]):
            env.reset()
    return steps / (cpu_seconds() - start)


envs = {engine: pitchsight.Env("walk", engine=engine) for engine in STEPS}
# The engines take turns, and the first round only warms them up.
rounds = [[rate(env, STEPS[engine]) for engine, env in envs.items()] for _ in range(ROUNDS + 1)][1:]
embedded, installed = map(statistics.median, zip(*rounds))
print(f"embedded {embedded:.0f}, installed with its monitor {installed:.0f}: {embedded / installed:.1f} times")
sys.exit(embedded < LEAST_RATIO * installed)
