/*! Includes three.js, copyright (c) the three.js authors, under the MIT licence: https://github.com/mrdoob/three.js */
import {
  Color,
  DirectionalLight,
  HemisphereLight,
  type Mesh,
  PerspectiveCamera,
  Scene,
  Vector3,
  WebGLRenderer,
} from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import type { Bodies, Scenery } from "../../protocol.js";
import { lines, pitchOf, Puppet, setLines, sphere } from "./meshes.js";

/** In ball radii, which suit each server's robots: where the camera starts, what it looks at, and the sun. */
const VIEW = { camera: [17, -30, 11], height: 5.5, sun: [40, -25, 90], shadowReach: 60 } as const;
const COLOURS = { sky: "#10161c", ball: "#f0a81c", mass: "#f0e442" };

/** Robots and the ball on their pitch, around one of them. */
export class SpaceView {
  readonly #scene = new Scene();
  readonly #camera = new PerspectiveCamera(40, 1, 0.05, 300);
  readonly #sun = new DirectionalLight("#fff", 2);
  readonly #puppets = new Map<string, Puppet>();
  readonly #plumbLine = lines(COLOURS.mass);
  readonly #centre = new Vector3();
  readonly #ball: Mesh;
  readonly #mass: Mesh;
  readonly #renderer: WebGLRenderer;
  readonly #controls: OrbitControls;

  /** Throws if the browser has no WebGL. */
  constructor(
    canvas: HTMLCanvasElement,
    private readonly scenery: Scenery,
  ) {
    const unit = scenery.ballRadius;
    this.#renderer = new WebGLRenderer({ canvas, antialias: true });
    this.#renderer.setPixelRatio(devicePixelRatio);
    this.#renderer.shadowMap.enabled = this.#sun.castShadow = true;
    const reach = VIEW.shadowReach * unit;
    Object.assign(this.#sun.shadow.camera, { left: -reach, right: reach, top: reach, bottom: -reach });
    this.#sun.shadow.mapSize.set(1024, 1024);
    const sky = new HemisphereLight("#fff", "#567", 1.6);
    sky.position.set(0, 0, 1);
    [this.#ball, this.#mass] = [sphere(unit, COLOURS.ball), sphere(unit / 4, COLOURS.mass)];
    // The centre of mass is inside the robot.
    for (const each of [this.#mass, this.#plumbLine])
      Object.assign(each.material, { depthTest: false, transparent: true });
    this.#scene.background = new Color(COLOURS.sky);
    this.#scene.add(...pitchOf(scenery), sky, this.#sun, this.#sun.target, this.#ball, this.#mass, this.#plumbLine);

    this.#camera.up.set(0, 0, 1);
    this.#camera.position.set(...VIEW.camera).multiplyScalar(unit);
    this.#controls = new OrbitControls(this.#camera, canvas);
    this.#controls.maxPolarAngle = Math.PI / 2;
    this.#controls.addEventListener("change", () => this.#render());
    new ResizeObserver(() => this.#render()).observe(canvas);
  }

  /** Centres on the robot of that name, or else on the ball. */
  show({ figures, ball }: Bodies, followed: string | undefined): void {
    const { builds, ballRadius: unit } = this.scenery;
    for (const puppet of this.#puppets.values()) puppet.visible = false;
    for (const figure of figures) {
      const key = `${figure.name} ${figure.build}`;
      const puppet = this.#puppets.get(key) ?? new Puppet(figure, builds[figure.build]!);
      this.#puppets.set(key, puppet);
      this.#scene.add(puppet);
      puppet.pose(figure);
      [puppet.visible, puppet.tag.visible] = [true, figure.name !== followed];
    }
    this.#ball.visible = !!ball;
    if (ball) this.#ball.position.set(...ball);
    const { parts, centreOfMass: mass } = figures.find(({ name }) => name === followed) ?? {};
    this.#mass.visible = !!mass;
    if (mass) this.#mass.position.set(...mass);
    setLines(this.#plumbLine, mass ? [[mass, [mass[0], mass[1], 0]]] : []);

    const [x, y] = mass ?? parts?.head ?? ball ?? [0, 0];
    const move = new Vector3(x, y, VIEW.height * unit).sub(this.#centre);
    for (const point of [this.#centre, this.#camera.position, this.#controls.target]) point.add(move);
    this.#sun.target.position.copy(this.#centre);
    this.#sun.position.copy(this.#centre).addScaledVector(new Vector3(...VIEW.sun), unit);
    if (!this.#controls.update()) this.#render();
  }

  #render(): void {
    const { clientWidth: width, clientHeight: height } = this.#renderer.domElement;
    if (width === 0) return;
    if (this.#camera.aspect !== width / height) {
      this.#renderer.setSize(width, height, false);
      this.#camera.aspect = width / height;
      this.#camera.updateProjectionMatrix();
    }
    this.#renderer.render(this.#scene, this.#camera);
  }
}
