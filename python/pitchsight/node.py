"""A Node process that runs one Environment, and the pipes to it."""

import contextlib
import json
import os
import subprocess
import weakref
from pathlib import Path

WORKER = Path("dist/training/learning/pipe-worker.js")
SECONDS_TO_END = 10


class PitchsightError(RuntimeError):
    """An error from Node. `code` is the SDK's, or None if the task's own code threw."""

    def __init__(self, message, code=None):
        super().__init__(message)
        self.code = code


class Node:
    """Sending is apart from receiving, so that several processes can work at once."""

    def __init__(self, task):
        command = ["node", str(find_worker(task))]
        try:
            # In a session of its own it outlives a Ctrl-C that Python catches. It ends when its input closes.
            self.process = subprocess.Popen(
                command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, start_new_session=True
            )
        except FileNotFoundError:
            raise PitchsightError("Node.js 20.19 or later must be on the PATH.", "MISSING_DEPENDENCY") from None
        self.close = weakref.finalize(self, end, self.process, os.getpid())
        self.last_id = 0

    def send(self, call, **fields):
        if not self.close.alive:
            raise PitchsightError("This environment is closed. Make a new one.", "AGENT_CLOSED")
        self.last_id += 1
        line = json.dumps({"id": self.last_id, "call": call, **fields}, allow_nan=False, default=plain)
        # If the process has ended, receive() says so.
        with contextlib.suppress(BrokenPipeError):
            self.process.stdin.write(f"{line}\n".encode())
            self.process.stdin.flush()

    def receive(self):
        """The reply to the last request. Those to earlier ones, left by an error or an interrupt, are dropped."""
        start = b'{"id":%d,' % self.last_id
        for line in self.process.stdout:
            if line.startswith(start):
                reply = json.loads(line)
                if "error" in reply:
                    raise PitchsightError(reply["error"], reply["code"])
                return reply
        raise PitchsightError(f"The Node process has ended with status {self.process.wait()}.", "CONNECTION_CLOSED")


def plain(value):
    return os.fspath(value) if isinstance(value, os.PathLike) else value.item()


def find_worker(task):
    """In the npm package that the task would import, or else in a built checkout."""
    folders = [*Path(task).resolve().parents, Path.cwd(), *Path.cwd().parents]
    packages = [folder / "node_modules/pitchsight" for folder in folders]
    for package in [*packages, Path.cwd(), Path(__file__).resolve().parents[2]]:
        if (package / WORKER).is_file():
            return package / WORKER
    raise PitchsightError(
        f"The npm package pitchsight is not installed in {Path.cwd()} or above. "
        "Run this in your team's project, or in a checkout after `npm ci`.",
        "MISSING_DEPENDENCY",
    )


def end(process, owner):
    if os.getpid() != owner:
        return
    try:
        # A fork of this process may hold the pipe open too, so closing it is not enough.
        process.communicate(b'{"id":0,"call":"close"}\n', timeout=SECONDS_TO_END)
    except subprocess.TimeoutExpired:
        process.kill()
        process.wait()
