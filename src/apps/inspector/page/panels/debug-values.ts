import { printable } from "../../../../core/errors/printable.js";
import type { AnswerView } from "../../protocol.js";
import { byId, fill, html } from "../dom.js";
import type { Traces } from "../timeline/traces.js";
import { oneRow } from "./json-rows.js";

interface Row {
  button: HTMLButtonElement;
  term: HTMLElement;
  value: HTMLElement;
}

/** The values of `agent.debug`. A name that can be plotted keeps its row in every frame, and is a button for its plot. */
export class DebugValues {
  readonly #list = byId("debug");
  /** Rows are kept, since a click on a button that is replaced in every frame would be lost. */
  #rows = new Map<string, Row>();

  constructor(private readonly traces: Traces) {}

  show(answer: AnswerView | undefined): void {
    const { kinds, names: plotted } = this.traces;
    const values = new Map(Object.entries(answer?.values ?? {}));
    this.#listNames([...new Set([...kinds.keys(), ...values.keys()])]);
    for (const [name, row] of this.#rows) {
      const value = values.get(name);
      row.button.disabled = !kinds.has(name);
      row.button.ariaPressed = String(plotted.includes(name));
      fill(row.value, [value === undefined ? "–" : typeof value === "string" ? value : oneRow(value)]);
    }
    fill(byId("debug-note"), [kinds.size > 0 && "click to plot"]);
    fill(byId("debug-issues"), answer?.issues.map(({ message }) => html("li", "", message)) ?? []);
    byId("debug-hint").hidden = this.#rows.size > 0 || !!answer?.issues.length;
  }

  #listNames(names: string[]): void {
    if (JSON.stringify(names) === JSON.stringify([...this.#rows.keys()])) return;
    this.#rows = new Map(names.map((name) => [name, this.#rows.get(name) ?? this.#newRow(name)]));
    fill(
      this.#list,
      [...this.#rows.values()].flatMap(({ term, value }) => [term, value]),
    );
  }

  #newRow(name: string): Row {
    const button = html("button", "", name) as HTMLButtonElement;
    button.title = printable(name);
    button.onclick = () => this.traces.toggle(name);
    return { button, term: html("dt", "", button), value: html("dd", "") };
  }
}
