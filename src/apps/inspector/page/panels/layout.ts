// Folding and enlarging the panels, and keeping their scroll.
import { html, svg } from "../dom.js";

const ICONS = { fold: "M1 6H11", unfold: "M1 6H11M6 1V11", enlarge: "M7 1H11V5M11 1L7 5M5 11H1V7M1 11L5 7" };

const panels = [...document.querySelectorAll("main section")];

export function addPanelButtons(): void {
  for (const panel of panels) {
    const buttons = [
      button("fold", () => panel.classList.toggle("folded")),
      button("enlarge", () => enlarge(panel.classList.contains("enlarged") ? undefined : panel)),
    ];
    panel.querySelector(".title")!.append(html("span", "panel-buttons", ...buttons));
  }
  describeButtons();
}

/** Gives one panel the room of the others, or none. */
export function enlarge(chosen: Element | undefined): void {
  for (const panel of panels) panel.classList.toggle("enlarged", panel === chosen);
  describeButtons();
}

function button(className: string, act: () => void): HTMLElement {
  const element = html("button", className, svg("svg", { viewBox: "0 0 12 12" }, svg("path", {})));
  element.onclick = () => {
    act();
    describeButtons();
  };
  return element;
}

function describeButtons(): void {
  for (const panel of panels) {
    const describe = (className: string, isOn: boolean, verb: string, icon: string): void => {
      const element = panel.querySelector<HTMLElement>(`button.${className}`)!;
      element.title = element.ariaLabel = `${verb} ${panel.querySelector("h2")!.textContent}`;
      element.ariaPressed = String(isOn);
      element.querySelector("path")!.setAttribute("d", icon);
    };
    const [isFolded, isEnlarged] = [panel.classList.contains("folded"), panel.classList.contains("enlarged")];
    describe("fold", isFolded, isFolded ? "Unfold" : "Fold", isFolded ? ICONS.unfold : ICONS.fold);
    describe("enlarge", isEnlarged, isEnlarged ? "Restore" : "Enlarge", ICONS.enlarge);
  }
}

/** Call it before the panels get a new text. Two messages in three have no `See`, and are much shorter. */
export function holdScroll(): void {
  const places = [...document.querySelectorAll<HTMLElement>(".scroll")].map((list) => [list, list.scrollTop] as const);
  for (const [list, top] of places) {
    list.classList.toggle("held", top > 0);
    list.style.setProperty("--held-top", `${top}px`);
  }
}
