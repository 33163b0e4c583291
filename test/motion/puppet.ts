import { centreOfMass, Field, forwardKinematics, Pose, Vector3D } from "pitchsight";

const UP = Vector3D.cartesian(0, 0, 1);
const LYING = { up: Vector3D.cartesian(-1, 0, 0), posture: "fallenFront" };

/**
 * A robot without dynamics. Its joints reach their targets two cycles later, as on the servers, and its lower foot
 * stays flat where it was put down. It shows where a gait's steps lead, and says nothing about balance.
 */
export function puppet(robot, { at = [0, 0], heading = 0 } = {}) {
  const zeros = () => Object.fromEntries(robot.links.map(({ joint }) => [joint, 0]));
  let angles = zeros();
  let inFlight = zeros();
  let torso = Pose.fromHeading([...at, robot.standingHeight], heading);
  let support = "lfoot";
  let footprint = forwardKinematics(robot, angles, torso).lfoot;

  const agent = {
    robot,
    world: { time: 0, cycle: 0, teleports: 0, players: [], field: Field.from() },
    /** The newest command of every joint that has had one. */
    commands: {},
    hasPose: true,
    isDown: false,
    setJointTargets(targets) {
      for (const [joint, angle] of Object.entries(targets)) agent.commands[joint] = { angle, speed: 0, torque: 0 };
    },
    setMotor(joint, command) {
      agent.commands[joint] = command;
    },
    /** As a beam on the MuJoCo server does. */
    teleport(to) {
      agent.world.teleports++;
      angles = inFlight = zeros();
      footprint = forwardKinematics(robot, angles, Pose.fromHeading([...to, robot.standingHeight], 0))[support];
    },
    step() {
      const earlier = angles;
      angles = inFlight;
      inFlight = { ...angles };
      for (const [joint, { angle, speed }] of Object.entries(agent.commands)) inFlight[joint] = angle + speed * 0.01;

      const parts = forwardKinematics(robot, angles);
      const before = torso;
      torso = footprint.compose(parts[support].inverse());
      const other = support === "lfoot" ? "rfoot" : "lfoot";
      const { position, heading } = torso.compose(parts[other]);
      if (position.z < footprint.position.z) {
        footprint = Pose.fromHeading([position.x, position.y, footprint.position.z], heading);
        support = other;
      }
      const [, ...halfTurn] = before.inverse().compose(torso).orientation;
      const angularVelocity = Vector3D.from(halfTurn).times(((2 * 180) / Math.PI) * 50);
      const body = {
        jointSpeeds: Object.fromEntries(Object.keys(angles).map((j) => [j, 50 * (angles[j] - earlier[j])])),
        jointAngles: angles,
        angularVelocity,
        footContact: { left: true, right: true },
        ...(agent.isDown ? LYING : { up: torso.directionToLocal(UP), posture: "upright" }),
      };
      agent.world.time += 0.02;
      agent.world.cycle++;
      agent.world.body = { ...body, parts, centreOfMass: centreOfMass(robot, parts) };
      const velocity = torso.position.minus(before.position).times(50);
      agent.world.self = agent.hasPose
        ? {
            ...body,
            torso,
            velocity,
            centreOfMass: torso.toParent(agent.world.body.centreOfMass),
            parts: forwardKinematics(robot, angles, torso),
          }
        : undefined;
    },
    /** Calls `act` in every cycle until it returns "done" or the time is up, and returns its last status. */
    play(seconds, act) {
      let status;
      for (let cycle = 0; cycle < seconds * 50 && status !== "done"; cycle++) {
        status = act();
        agent.step();
      }
      return status;
    },
  };
  agent.step();
  return agent;
}
