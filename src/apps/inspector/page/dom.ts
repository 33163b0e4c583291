// Text enters the page only through these functions and `textContent`, so it can never become markup.
import { printable } from "../../../core/errors/printable.js";

type Attributes = Record<string, string | number>;
export type Child = Node | string | false | undefined;

export function byId<Kind extends Element = HTMLElement>(id: string): Kind {
  return document.querySelector<Kind>(`#${id}`)!;
}

/** Replaces an element's content. Control characters and reordering marks in text are shown as escapes. */
export function fill<Kind extends Element>(element: Kind, children: readonly Child[]): Kind {
  element.replaceChildren();
  return append(element, children);
}

function append<Kind extends Element>(element: Kind, children: readonly Child[]): Kind {
  for (const child of children) if (child) element.append(typeof child === "string" ? printable(child) : child);
  return element;
}

export function html(tag: string, className: string, ...children: Child[]): HTMLElement {
  return append(Object.assign(document.createElement(tag), { className }), children);
}

export function svg(tag: string, attributes: Attributes, ...children: Child[]): SVGElement {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const name in attributes) element.setAttribute(name, String(attributes[name]));
  return append(element, children);
}

/** Shows one row of text for each entry. Rows are reused, and one that has not changed needs no new layout. */
export function fillRows(element: Element, rows: readonly string[]): void {
  while (element.childElementCount > rows.length) element.lastElementChild!.remove();
  let row = element.firstElementChild;
  for (const text of rows.map(printable)) {
    row ??= element.appendChild(html("span", ""));
    if (row.textContent !== text || row.firstElementChild) row.textContent = text;
    row = row.nextElementSibling;
  }
}

/** One row of a `<dl>`. */
export type Term = readonly [term: string, text: string, className?: string];

export function fillTerms(list: Element, rows: readonly Term[]): void {
  fill(
    list,
    rows.flatMap(([term, text, className = ""]) => [html("dt", className, term), html("dd", className, text)]),
  );
}
