import { type Application, Comment, DocumentReflection, IndexEvent } from "typedoc";
import type { Section } from "./sections.js";

/** Makes the search find a member by `Owner.member`, and lead to the section of a guide in place of its top. */
export function extendSearch(app: Application, sections: Section[]): void {
  const guides = new Set<unknown>(sections.map(({ guide }) => guide));
  const entries = sections.map(({ guide, title, anchor, parts }) => ({
    entry: title === guide.name ? guide : new DocumentReflection(title, guide, [], { anchor }),
    text: Comment.combineDisplayParts(parts),
  }));

  app.renderer.on(IndexEvent.PREPARE_INDEX, (index) => {
    const others = index.searchResults.filter((result) => !guides.has(result));
    index.searchResults = [...others, ...entries.map(({ entry }) => entry)];
    index.searchFields = [
      ...others.map(({ parent, name }) => ({ member: parent?.parent?.parent ? `${parent.name}.${name}` : "" })),
      ...entries.map(({ text }) => ({ document: text })),
    ];
    index.searchFieldWeights.member = 10;
  });
}
