import { join } from "node:path";
import { build } from "esbuild";
import {
  type Application,
  type CommentDisplayPart,
  type DeclarationReflection,
  type DocumentReflection,
  IndexEvent,
  ReflectionKind,
} from "typedoc";
import { ROOT } from "../files.js";
import type { ApiNames } from "./api-names.js";
import type { Mention } from "./cross-links.js";
import type { SearchEntry } from "./search-ranking.js";
import type { Section } from "./sections.js";

const textOf = (parts: readonly CommentDisplayPart[]): string =>
  parts
    .map((part) => (part.kind === "relative-link" ? "" : part.text))
    .join("")
    .replace(/\s+/g, " ");

/** Replaces typedoc's search with one over each declaration, each section of a guide, and each example. */
export function replaceSearch(app: Application, names: ApiNames, sections: Section[], mentions: Mention[]): void {
  const addressOf = (page: DeclarationReflection | DocumentReflection): string => app.renderer.router!.getFullUrl(page);

  const ofDeclaration = (item: DeclarationReflection): SearchEntry => {
    const owner = item.parent!.kindOf(ReflectionKind.Module | ReflectionKind.Project) ? undefined : item.parent!.name;
    const comments = [item, ...item.getAllSignatures()].flatMap(({ comment }) => comment?.summary ?? []);
    return {
      title: item.name,
      parent: owner && `${owner}.`,
      address: addressOf(item),
      icon: item.kind,
      spellings: [item.name, ...(owner ? names.namesOf(owner).map((name) => `${name}.${item.name}`) : [])],
      mentions: mentions.filter(({ of }) => of === item).length,
      // A union of strings, such as `ErrorCode`, is found by each of them.
      text: textOf(comments) + (item.kindOf(ReflectionKind.TypeAlias) ? ` ${item.type?.toString() ?? ""}` : ""),
    };
  };
  const ofSection = ({ guide, title, anchor, parts }: Section): SearchEntry => {
    const isTop = title === guide.name;
    const summary = isTop ? `${(guide.frontmatter.summary as string | undefined) ?? ""} ` : "";
    return {
      title,
      parent: isTop ? undefined : `${guide.name}: `,
      address: addressOf(guide) + (isTop ? "" : `#${anchor}`),
      icon: guide.kind,
      spellings: [],
      mentions: 0,
      text: summary + textOf(parts),
    };
  };
  const ofExample = (page: DocumentReflection): SearchEntry => ({
    ...ofSection({ guide: page, title: page.name, anchor: "", parts: [] }),
    parent: "Examples: ",
  });

  let entries: SearchEntry[] = [];
  app.renderer.on(IndexEvent.PREPARE_INDEX, (index) => {
    const others = index.searchResults.splice(0).filter((item) => !sections.some(({ guide }) => guide === item));
    entries = [
      ...sections.map(ofSection),
      ...others.flatMap((item) =>
        item.isDocument() ? ofExample(item) : item.isReference() ? [] : ofDeclaration(item),
      ),
    ];
  });
  app.renderer.postRenderAsyncJobs.push(async ({ outputDirectory }) => {
    await build({
      entryPoints: [join(ROOT, "tools/site/page/search-box.ts")],
      define: { ENTRIES: JSON.stringify(entries) },
      outfile: join(outputDirectory, "assets/search.js"),
      bundle: true,
      minify: true,
    });
  });
}
