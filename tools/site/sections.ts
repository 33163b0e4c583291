import { type CommentDisplayPart, type DocumentReflection, Slugger } from "typedoc";

/** A heading of a guide, with the text up to the next one. */
export interface Section {
  guide: DocumentReflection;
  title: string;
  anchor: string;
  /** The guide's own parts: a change to one shows on the page. */
  parts: CommentDisplayPart[];
}

/** Cuts a guide at its headings. */
export function sectionsOf(guide: DocumentReflection): Section[] {
  guide.content = guide.content.flatMap((part): CommentDisplayPart[] =>
    part.kind === "text" ? part.text.split(/(?<=\n)(?=#+ )/).map((text) => ({ kind: "text", text })) : [part],
  );
  const groups: CommentDisplayPart[][] = [];
  for (const part of guide.content) {
    if (groups.length === 0 || (part.kind === "text" && /^#+ /.test(part.text))) groups.push([]);
    groups.at(-1)!.push(part);
  }
  const slugger = new Slugger({ lowercase: true });
  return groups.map((parts) => {
    const heading = /^#* *(.*)/.exec(parts.map(({ text }) => text).join(""))![1]!;
    // typedoc leaves code spans out of a heading's anchor.
    return { guide, title: heading.replaceAll("`", ""), anchor: slugger.slug(heading.replace(/`.*?`/g, "")), parts };
  });
}
