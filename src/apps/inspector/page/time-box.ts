import type { FrameView } from "../protocol.js";
import { byId } from "./dom.js";
import type { Playback } from "./playback.js";
import { say } from "./status.js";
import type { Columns } from "./timeline/columns.js";
import { seconds } from "./units.js";

/** Shows the time of the frame on show, except while the user types another. Escape drops what was typed. */
export class TimeBox {
  readonly #input = byId<HTMLInputElement>("time");
  #isEdited = false;

  constructor(
    private readonly playback: Playback<FrameView>,
    private readonly columns: Columns,
  ) {
    const input = this.#input;
    input.onfocus = () => {
      playback.pause();
      input.select();
    };
    input.oninput = () => (this.#isEdited = true);
    input.onkeydown = ({ key }) => {
      if (key === "Escape") this.#isEdited = false;
      if (key === "Enter" || key === "Escape") input.blur();
    };
    input.onblur = () => {
      if (this.#isEdited) this.#goTo(input.valueAsNumber);
      this.#isEdited = false;
      this.show();
    };
  }

  focus(): void {
    this.#input.focus();
  }

  show(): void {
    if (this.#isEdited) return;
    this.#input.value = this.playback.shown?.time?.toFixed(2) ?? "";
    if (document.activeElement === this.#input) this.#input.select();
  }

  #goTo(time: number): void {
    const { span } = this.columns;
    if (!span) return say("These messages have no times.");
    if (Number.isNaN(time)) return say("Type a time in seconds.");
    const [start, end] = span;
    if (time < start || time > end) say(`The messages run from ${seconds(start)} to ${seconds(end)}.`);
    this.playback.goTo(this.columns.frameAt(Math.min(Math.max(time, start), end))!);
  }
}
