// Links the names in guides and examples to the reference, and the reference back to where they are explained.
import {
  Comment,
  type CommentDisplayPart,
  CommentTag,
  type DeclarationReflection,
  type DocumentReflection,
  type ProjectReflection,
  type Reflection,
} from "typedoc";
import type { ApiNames } from "./api-names.js";
import { linkTo } from "./pages.js";
import type { Section } from "./sections.js";

const MOST_BACK_LINKS = 3;

/** A place where a guide names a declaration. */
export interface Mention {
  of: DeclarationReflection;
  section: Section;
}

export function linkBothWays(
  project: ProjectReflection,
  names: ApiNames,
  sections: Section[],
  examples: DocumentReflection[],
): Mention[] {
  linkCodeSpans(project.readme!, names);
  const mentions = sections.flatMap((section) =>
    [...importedIn(section.parts, names), ...linkCodeSpans(section.parts, names)].map((of) => ({ of, section })),
  );
  const imports = new Map(examples.map((page) => [page, importedIn(page.content, names)]));
  for (const [page, imported] of imports) page.content.splice(1, 0, ...referenceLine(imported));
  for (const guide of new Set(sections.map(({ guide }) => guide)))
    guide.content.push(...referenceLine(importedIn(guide.content, names)));

  const about = (items: Reflection[]): Mention[] =>
    mentions.filter(({ of }) => items.includes(of) || items.includes(of.parent!));
  // A section that names an item and is headed by it is its home, however often others use the item.
  const explaining = (item: Reflection): Mention[] => {
    const home = mentions.filter(({ of, section }) => of === item && isHeadedBy(section, item));
    return home.length > 0 ? home : about([item]);
  };
  for (const item of names.exports) {
    for (const member of item.children ?? []) addLinks(member, "@guides", guideLinks(explaining(member)));
    // A name that no guide spells out belongs to the guide that says most about its category.
    const module = item.parent as DeclarationReflection;
    const peers = (module.categories?.find(({ children }) => children.includes(item)) ?? module).children!;
    const own = guideLinks(explaining(item));
    addLinks(item, "@guides", own.length > 0 ? own : guideLinks(about(peers)).slice(0, 1));
    const users = examples.filter((page) => imports.get(page)!.includes(item));
    addLinks(
      item,
      "@programs",
      users.map((page) => linkTo(page, page.name)),
    );
  }
  return mentions;
}

/** Whether the heading is the end of the name: "Options" for `AgentOptions`, "The trainer" for `Trainer`. */
function isHeadedBy({ title }: Section, { name }: Reflection): boolean {
  return name.toLowerCase().endsWith(title.toLowerCase().replace(/^the |\W/g, ""));
}

const text = (text: string): CommentDisplayPart => ({ kind: "text", text });
const referenceTo = (target: Reflection, text: string): CommentDisplayPart => ({
  kind: "inline-tag",
  tag: "@link",
  text,
  target,
});
const joined = (links: CommentDisplayPart[][]): CommentDisplayPart[] =>
  links.flatMap((link) => [text(", "), ...link]).slice(1);

/** A paragraph of links to what a page's code imports. */
function referenceLine(items: DeclarationReflection[]): CommentDisplayPart[] {
  const links = [...new Set(items)].map((item) => [referenceTo(item, `\`${item.name}\``)]);
  return links.length > 0 ? [text("\n\n**In the reference:** "), ...joined(links), text("\n\n")] : [];
}

/** Turns each code span that names a declaration into a link, and returns those declarations. */
function linkCodeSpans(parts: CommentDisplayPart[], names: ApiNames): DeclarationReflection[] {
  let before = "";
  return parts.flatMap((part) => {
    const isInLinkOrHeading = /\[[^\]]*$|(^|\n)#+ .*$/.test(before);
    before += part.kind === "text" ? part.text : "code";
    const target = part.kind === "code" ? names.resolve(part.text.slice(1, -1)) : undefined;
    if (target && !isInLinkOrHeading) Object.assign(part, referenceTo(target, part.text));
    return target ?? [];
  });
}

function importedIn(parts: CommentDisplayPart[], names: ApiNames): DeclarationReflection[] {
  const lists = Comment.combineDisplayParts(parts).matchAll(/^import (?:type )?\{([^}]*)\} from "pitchsight/gm);
  return [...lists].flatMap(([, list]) => list!.split(/[\s,]+/).flatMap((name) => names.exported(name) ?? []));
}

/** Each item once, the most frequent first. */
function byFrequency<Item>(items: Item[]): Item[] {
  const count = (item: Item): number => items.filter((other) => other === item).length;
  return [...new Set(items)].sort((a, b) => count(b) - count(a));
}

/** For each guide, a link to its section with the most mentions. The guide with the most comes first. */
function guideLinks(mentions: Mention[]): CommentDisplayPart[][] {
  const sections = mentions.map(({ section }) => section);
  return byFrequency(sections.map(({ guide }) => guide)).map((guide) => {
    const { title, anchor } = byFrequency(sections.filter((section) => section.guide === guide))[0]!;
    return title === guide.name ? linkTo(guide, title) : linkTo(guide, `${guide.name}: ${title}`, anchor);
  });
}

function addLinks(item: DeclarationReflection, tag: `@${string}`, links: CommentDisplayPart[][]): void {
  if (links.length === 0) return;
  const documented = item.comment ? item : (item.signatures?.[0] ?? item.getSignature ?? item);
  (documented.comment ??= new Comment()).blockTags.push(new CommentTag(tag, joined(links.slice(0, MOST_BACK_LINKS))));
}
