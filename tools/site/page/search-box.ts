// Fills typedoc's search dialog. Its own search drops punctuation, and ranks a member above the guide that was meant.
import { rank, type SearchEntry } from "../search-ranking.js";

/** The build puts them in. */
declare const ENTRIES: SearchEntry[];
const SHOWN = 10;

function optionFor({ title, parent, address, icon }: SearchEntry, index: number): HTMLElement {
  const option = Object.assign(document.createElement("li"), { id: `result-${index}`, role: "option" });
  option.innerHTML = `<a tabindex="-1"><svg width="20" height="20" class="tsd-kind-icon"><use href="#icon-${icon}"></use></svg><span class="text"><span class="parent"></span></span></a>`;
  option.querySelector("a")!.href = document.documentElement.dataset.base + address;
  option.querySelector(".parent")!.textContent = parent ?? "";
  option.querySelector(".text")!.append(title);
  return option;
}

function search(event: Event): void {
  const input = event.target as HTMLInputElement;
  if (input.id !== "tsd-search-input") return;
  const results = rank(ENTRIES, input.value).slice(0, SHOWN);
  document.getElementById("tsd-search-results")!.replaceChildren(...results.map(optionFor));
  document.getElementById("tsd-search-status")!.textContent =
    results.length === 0 && input.value.trim() ? "Nothing has all of these words." : "";
}

for (const type of ["input", "focusin"]) document.addEventListener(type, search);
