import { messageOf } from "../../../../core/errors/pitchsight-error.js";
import type { Bodies } from "../../protocol.js";
import { api } from "../api.js";
import { byId, fill, html } from "../dom.js";
import { say } from "../status.js";
import type { SpaceView } from "./space-view.js";

const BALL = "the ball";

/** The 3D view in the pitch's panel. three.js is loaded when that is first opened. */
export class Space {
  readonly #button = byId("space");
  readonly #choice = byId<HTMLSelectElement>("follow");
  #view: Promise<SpaceView> | undefined;
  #isOpen = false;
  #isFetching = false;
  #wanted: number | undefined;
  #shown: number | undefined;
  #followed: string | undefined;

  constructor() {
    this.#button.onclick = () => this.toggle();
    this.#choice.onchange = () => {
      this.follow(this.#choice.selectedOptions[0]!.dataset.name);
      this.#choice.blur();
    };
  }

  toggle(): void {
    this.#isOpen = byId("pitch-panel").classList.toggle("spatial");
    this.#button.ariaPressed = String(this.#isOpen);
    void this.#fetch();
  }

  show(index: number): void {
    this.#wanted = index;
    void this.#fetch();
  }

  /** Centres on a robot by its name. Without one, on the robot that is then nearest to the ball. */
  follow(name: string | undefined): void {
    [this.#followed, this.#shown] = [name, undefined];
    void this.#fetch();
  }

  /** One request is under way at a time, so that playing skips frames and never queues them. */
  async #fetch(): Promise<void> {
    if (this.#isFetching) return;
    this.#isFetching = true;
    try {
      while (this.#isOpen && this.#wanted !== this.#shown) {
        const index = this.#wanted!;
        const [view, bodies] = await Promise.all([(this.#view ??= load()), api.bodies(index)]);
        this.#shown = index;
        this.#draw(view, bodies);
      }
    } catch (error) {
      say(`No 3D view: ${messageOf(error)}`);
      if (this.#isOpen) this.toggle();
    }
    this.#isFetching = false;
  }

  #draw(view: SpaceView, bodies: Bodies): void {
    const { figures, ball = [0, 0, 0], note } = bodies;
    const reach = ({ parts: { head } }: Bodies["figures"][number]): number =>
      Math.hypot(head![0] - ball[0], head![1] - ball[1]);
    const names = [BALL, ...figures.map(({ name }) => name).sort(new Intl.Collator("en", { numeric: true }).compare)];
    if (!names.includes(this.#followed!)) this.#followed = figures.toSorted((a, b) => reach(a) - reach(b))[0]?.name;
    if (names.join() !== [...this.#choice.options].map(({ dataset }) => dataset.name).join()) {
      const options = names.map((name) => html("option", "", name));
      options.forEach(({ dataset }, k) => (dataset.name = names[k]));
      fill(this.#choice, options);
    }
    this.#choice.selectedIndex = Math.max(0, names.indexOf(this.#followed!));
    fill(byId("space-note"), [`${note}. Yellow: the centre of mass. Drag to turn`]);
    view.show(bodies, this.#followed);
  }
}

async function load(): Promise<SpaceView> {
  const [{ SpaceView }, scenery] = await Promise.all([import("./space-view.js"), api.scenery()]);
  return new SpaceView(byId<HTMLCanvasElement>("space-canvas"), scenery);
}
