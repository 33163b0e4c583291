// The things of the 3D view. Metres, with z up.
import {
  BoxGeometry,
  BufferGeometry,
  CanvasTexture,
  CapsuleGeometry,
  type ColorRepresentation,
  Group,
  LineBasicMaterial,
  LineSegments,
  Mesh,
  MeshLambertMaterial,
  type Object3D,
  PlaneGeometry,
  Sprite,
  SpriteMaterial,
  Vector3,
} from "three";
import type { Figure, Scenery, Segment, Solid } from "../../protocol.js";

const COLOURS = {
  grass: "#24543c",
  paint: "#e6ebf0",
  shell: "#dfe4ea",
  dark: "#39434e",
  teams: ["#3f9fe0", "#e8525f"],
};
/** The parts that wear the team's colour. */
const SHIRT = /torso|waist|shoulder|upperarm|hip/;
const POST_RADIUS = 0.025;
const PAINT_WIDTH = 0.05;

const materials = new Map<ColorRepresentation, MeshLambertMaterial>();

function mesh(geometry: BufferGeometry, color: ColorRepresentation): Mesh {
  if (!materials.has(color)) materials.set(color, new MeshLambertMaterial({ color }));
  return Object.assign(new Mesh(geometry, materials.get(color)), { castShadow: true });
}

function capsule([from, to]: Segment, radius: number, color: ColorRepresentation): Mesh {
  const [start, end] = [new Vector3(...from), new Vector3(...to)];
  const made = mesh(new CapsuleGeometry(radius, start.distanceTo(end), 5, 12), color);
  made.position.lerpVectors(start, end, 0.5);
  if (!start.equals(end)) made.quaternion.setFromUnitVectors(new Vector3(0, 1, 0), end.sub(start).normalize());
  return made;
}

// prettier-ignore
export const sphere = (radius: number, color: ColorRepresentation): Mesh => capsule([[0, 0, 0], [0, 0, 0]], radius, color);

export const lines = (color: ColorRepresentation): LineSegments =>
  new LineSegments(new BufferGeometry(), new LineBasicMaterial({ color }));

export function setLines(drawn: LineSegments, segments: readonly Segment[]): void {
  drawn.geometry.dispose();
  drawn.geometry = new BufferGeometry().setFromPoints(segments.flat().map((point) => new Vector3(...point)));
}

export function pitchOf({ field: { length, width, goalWidth, goalHeight }, markings }: Scenery): Object3D[] {
  const grass = mesh(new PlaneGeometry(1.3 * length, 1.4 * width), COLOURS.grass);
  Object.assign(grass, { receiveShadow: true, castShadow: false }).position.z = -0.005;
  const goals = [length / 2, -length / 2].flatMap((x) => {
    const y = goalWidth / 2;
    // prettier-ignore
    const corners = [[x, y, 0], [x, y, goalHeight], [x, -y, goalHeight], [x, -y, 0]] as const;
    return corners.slice(1).map((corner, k) => capsule([corners[k]!, corner], POST_RADIUS, COLOURS.paint));
  });
  return [grass, ...markings.map(paintOf), ...goals];
}

function paintOf([[x, y], [toX, toY]]: Segment): Mesh {
  const strip = new PlaneGeometry(Math.hypot(toX - x, toY - y) + PAINT_WIDTH, PAINT_WIDTH);
  strip.rotateZ(Math.atan2(toY - y, toX - x)).translate((x + toX) / 2, (y + toY) / 2, 0);
  return Object.assign(mesh(strip, COLOURS.paint), { castShadow: false, receiveShadow: true });
}

/** One robot, whose parts are placed one by one. */
export class Puppet extends Group {
  readonly #parts = new Map<string, Group>();
  readonly #sticks: LineSegments;
  readonly tag: Sprite;

  constructor({ team, unum }: Figure, solids: readonly Solid[]) {
    super();
    const shirt = COLOURS.teams[team]!;
    for (const solid of solids) {
      const part = this.#parts.get(solid.part) ?? new Group();
      this.#parts.set(solid.part, part);
      part.add(meshOf(solid, solid.isDark ? COLOURS.dark : SHIRT.test(solid.part) ? shirt : COLOURS.shell));
    }
    this.add(...this.#parts.values(), (this.#sticks = lines(shirt)), (this.tag = tagOf(`${unum ?? ""}`, shirt)));
  }

  pose({ parts, sticks = [] }: Figure): void {
    for (const [name, part] of this.#parts) {
      const pose = parts[name];
      part.visible = !!pose;
      if (!pose) continue;
      const [x, y, z, w, ...axis] = pose;
      part.position.set(x, y, z);
      part.quaternion.set(...axis, w);
    }
    setLines(this.#sticks, sticks);
    this.tag.position.copy(this.#parts.get("head")!.position);
  }
}

function meshOf(solid: Solid, color: ColorRepresentation): Mesh {
  if (solid.kind === "capsule") return capsule([solid.from, solid.to], solid.radius, color);
  return mesh(new BoxGeometry(...solid.size).translate(...solid.centre), color);
}

/** A shirt number that keeps its size on the screen, above its place. */
function tagOf(digits: string, color: string): Sprite {
  const canvas = Object.assign(document.createElement("canvas"), { width: 64, height: 32 });
  const style = { font: "600 26px system-ui, sans-serif", textAlign: "center", fillStyle: color };
  Object.assign(canvas.getContext("2d")!, style).fillText(digits, 32, 25);
  const tag = new Sprite(new SpriteMaterial({ map: new CanvasTexture(canvas), sizeAttenuation: false }));
  tag.scale.set(0.06, 0.03, 1);
  tag.center.set(0.5, -1);
  return tag;
}
