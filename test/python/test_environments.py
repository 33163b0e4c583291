"""Needs a built checkout and `pip install ./python`. Run with `python -m unittest discover test/python`."""

import subprocess
import sys
import tempfile
import unittest
import warnings
from pathlib import Path

import gymnasium
import numpy as np
import pitchsight
from gymnasium.utils.env_checker import check_env

# It prints, ends after three steps, and its reward is the action's first number, but throws for 0.5.
TASK = """
import { robotModel } from "pitchsight";
console.log("not a reply");
export default (robotType: "T1") => ({
  robotType: robotModel(robotType).type,
  seconds: 0.06,
  goal: (random: () => number) => random(),
  control: () => ({ actionSize: 2, observe: (goal: number, last: Float32Array) => [goal, ...last], act() {} }),
  rewards: { echo: ({ action }: { action: Float32Array }) => (action[0] === 0.5 ? JSON.parse("{") : action[0]) },
});
"""


def setUpModule():
    global folder, task
    folder = tempfile.TemporaryDirectory(prefix="my tasks ")
    task = Path(folder.name, "echo.ts")
    task.write_text(TASK)


def tearDownModule():
    folder.cleanup()


class ShippedTasks(unittest.TestCase):
    def test_gymnasium_accepts_them_without_a_warning(self):
        for name in ("Walk", "Kick"):
            with self.subTest(name), gymnasium.make(f"pitchsight/{name}-v0", pushes=20, late_answers=0.1) as env:
                with warnings.catch_warnings():
                    warnings.simplefilter("error", UserWarning)
                    check_env(env.unwrapped)

    def test_bad_options_are_named(self):
        with self.assertRaisesRegex(pitchsight.PitchsightError, "none of walk, kick"):
            pitchsight.Env("wlak")
        with self.assertRaisesRegex(pitchsight.PitchsightError, "pushs"):
            pitchsight.Env("walk", pushs=1)

    def test_a_vector_environment_that_failed_to_start_can_be_closed(self):
        envs = pitchsight.VectorEnv.__new__(pitchsight.VectorEnv)
        self.assertRaisesRegex(ValueError, "1 or more", envs.__init__, "walk", 0)
        envs.close()
        self.assertTrue(envs.closed)


class OwnTask(unittest.TestCase):
    def test_an_error_is_named_and_the_environment_goes_on(self):
        with pitchsight.Env(task, robot_type="T1") as env:
            env.reset(seed=1)
            for action, message in [([0, np.nan], "Number 1 of the action"), ([0], "2 numbers, not 1"), ([0.5, 0], '"echo" threw')]:
                with self.assertRaisesRegex(pitchsight.PitchsightError, message) as caught:
                    env.step(action)
                self.assertEqual(caught.exception.code, "INVALID_DATA")
            env.reset(seed=1)
            observation, reward, _, _, info = env.step([0.25, -1])
            self.assertEqual((list(observation[1:]), reward, info["rewards"]), ([0.25, -1], 0.25, {"echo": 0.25}))
        self.assertEqual(env._node.process.returncode, 0)

    def test_a_vector_environment_seeds_each_copy_and_resets_after_an_end(self):
        envs = pitchsight.VectorEnv(task, 2, robot_type="T1")
        self.addCleanup(envs.close)
        first, _ = envs.reset(seed=7)
        self.assertNotEqual(first[0, 0], first[1, 0])
        np.testing.assert_array_equal(envs.reset(seed=[8, 7])[0], first[::-1])
        # The second copy's reply to this is never read, and must not be taken for the next.
        self.assertRaises(pitchsight.PitchsightError, envs.step, [[np.inf, 0], [1, 1]])
        np.testing.assert_array_equal(envs.reset(seed=7)[0], first)

        steps = [envs.step([[0, 0], [0.25, 0]]) for _ in range(4)]
        self.assertEqual([list(step[1]) for step in steps], [[0, 0.25]] * 3 + [[0, 0]])
        self.assertEqual([step[3].all() for step in steps], [False, False, True, False])
        self.assertEqual(list(steps[0][4]["rewards"]["echo"]), [0, 0.25])
        self.assertIn(steps[3][0], envs.observation_space)

    def test_node_ends_when_python_is_killed(self):
        program = "import pitchsight, time; env = pitchsight.Env('walk'); print(flush=True); time.sleep(600)"
        # Node inherits standard error, so that pipe closes only when both have ended.
        with subprocess.Popen([sys.executable, "-c", program], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as python:
            self.assertEqual(python.stdout.readline(), b"\n")
            python.kill()
            self.assertEqual(python.communicate(timeout=30), (b"", b""))
