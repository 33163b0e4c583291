"""Settings of rcsssmj 0.2.1 that an arena needs, and for which the server has no flag.

Physics and referee stay as they are.
"""

import os
from importlib.util import find_spec


def adapt_server(half_seconds):
    from rcsssmj.games.soccer.soccer_rules import SoccerRules
    from rcsssmj.server.remote_agent import TypedRemoteAgent
    from rcsssmj.server.remote_monitor import RSMPMonitor
    from rcsssmj.sim.state_info import TransformNode

    collect_actions = TypedRemoteAgent.collect_actions
    update_monitor = RSMPMonitor.update
    update_node = TransformNode.update

    def wait_for_good(agent, *, block=False, timeout=None):
        collect_actions(agent, block=block, timeout=None)

    def send_every_cycle(monitor, *args):
        monitor.update_interval = 1
        update_monitor(monitor, *args)

    def send_every_move(node, matrix, init=False):
        return update_node(node, matrix, init or matrix != node.slt)

    TypedRemoteAgent.collect_actions = wait_for_good
    RSMPMonitor.update = send_every_cycle
    TransformNode.update = send_every_move
    SoccerRules.get_end_time_for = lambda rules, phase: half_seconds


# A launcher may start other interpreters before the server's. That one starts more as it imports glfw, and each would
# import it again, without end, unless the variable is gone by then.
if "PITCHSIGHT_HALF_SECONDS" in os.environ and find_spec("rcsssmj"):
    adapt_server(float(os.environ.pop("PITCHSIGHT_HALF_SECONDS")))
