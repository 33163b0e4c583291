// The site's pages beside the reference: a guide for each file in docs/, and a page for each program in examples/.
import { readFileSync } from "node:fs";
import { basename, join, relative } from "node:path";
import {
  Comment,
  type CommentDisplayPart,
  DocumentReflection,
  KindRouter,
  normalizePath,
  type ProjectReflection,
  type Reflection,
  ReflectionCategory,
} from "typedoc";
import { filesIn, ROOT } from "../files.js";

const EXAMPLES = join(ROOT, "examples");

const fileOf = (page: Reflection): string => page.project.files.getReflectionPath(page)!;

/** A Markdown link to a page, or to one of its headings. */
export function linkTo(page: DocumentReflection, label: string, anchor?: string): CommentDisplayPart[] {
  const { target } = page.project.files.registerAbsolute(normalizePath(fileOf(page)));
  return [
    { kind: "text", text: `[${label}](` },
    { kind: "relative-link", text: label, target, targetAnchor: anchor },
    { kind: "text", text: ")" },
  ];
}

/** A page's address follows its file, not its title. */
export class PageRouter extends KindRouter {
  protected override getIdealBaseName(reflection: Reflection): string {
    if (!reflection.isDocument()) return super.getIdealBaseName(reflection);
    const file = normalizePath(relative(ROOT, fileOf(reflection)));
    if (file === "examples") return "examples/index";
    return file.startsWith("examples/") ? file.replace(/\.\w+$/, "") : `documents/${basename(file, ".md")}`;
  }
}

/** Makes the file a page, so that every link to it leads there. */
function addPage(project: ProjectReflection, file: string, name: string, markdown: string): DocumentReflection {
  const page = new DocumentReflection(name, project, [{ kind: "text", text: `# ${name}\n\n${markdown}` }], {});
  project.addChild(page);
  project.registerReflection(page, undefined, normalizePath(file));
  return page;
}

/** Adds a page for each example, after one that lists them. */
export function addExamplePages(project: ProjectReflection): DocumentReflection[] {
  const list = addPage(
    project,
    EXAMPLES,
    "All examples",
    "The programs in `examples/`. Run one with `npx tsx examples/NAME.ts`, and a test with `npx vitest run NAME`.\n",
  );
  const pages = filesIn("examples", ".ts").map((file) => {
    const code = readFileSync(file, "utf8");
    const page = addPage(project, file, normalizePath(relative(EXAMPLES, file)), "");
    page.content.push({ kind: "code", text: "````ts\n" + code + "````" });
    const opening = /^(\/\/.*\n)*/.exec(code)![0].replace(/^\/\/ ?/gm, "");
    const summary = /^.*?(?=\.\s|$)/s.exec(opening)![0].replaceAll("\n", " ");
    page.frontmatter.summary = summary.replaceAll("`", "");
    list.content.push({ kind: "text", text: "\n- " }, ...linkTo(page, page.name));
    if (summary) list.content.push({ kind: "text", text: `: ${summary}` });
    return page;
  });
  return [list, ...pages];
}

/** Names each guide by its title, and groups the sidebar as the README's table does. Returns the guides in that order. */
export function arrangePages(
  project: ProjectReflection,
  guides: DocumentReflection[],
  examples: DocumentReflection[],
): DocumentReflection[] {
  for (const guide of guides) guide.name = /^# (.*)/.exec(Comment.combineDisplayParts(guide.content))![1]!;

  const table = readFileSync(join(ROOT, "README.md"), "utf8").split("\n## Guides\n")[1]!;
  const groups = new Map<string, Reflection[]>();
  for (const [, title, file, topic] of table.matchAll(/^\| (?:\*\*(.*?)\*\*|\[.*?\]\((\S+?\.md)\)) *\|(.*?)\|/gm)) {
    if (title) {
      groups.set(title, []);
    } else {
      const guide = guides.find((guide) => fileOf(guide) === join(ROOT, file!))!;
      guide.frontmatter.summary = topic!.trim().replaceAll("`", "");
      [...groups.values()].at(-1)!.push(guide);
    }
  }
  const ordered = [...groups.values()].flat().filter((page) => page.isDocument());
  groups.set("Examples", examples).set("Reference", project.children!);
  project.categories = [...groups].map(([title, children]) =>
    Object.assign(new ReflectionCategory(title), { children }),
  );
  return ordered;
}
