import { existsSync, readFileSync } from "node:fs";
import { basename, join, relative } from "node:path";
import { describe, expect, test } from "vitest";
import { filesIn, ROOT } from "../../tools/files.js";
import { IMPORT_PATHS } from "../../tools/import-paths.js";
import { codeOf, contentOf, dataOf, linksIn, PAGES, pagesIn, SITE, textOf } from "./pages.js";

const REFERENCE = ["classes", "interfaces", "functions", "types", "variables"];
const linksOf = (page: string) => linksIn(contentOf(page), page);
const addressesIn = (json: string) => [...json.matchAll(/"(?:path|url)":"([^"]+)"/g)].map(([, address]) => address!);

function isDead(address: string) {
  const [file, anchor] = address.split("#") as [string, string?];
  if (!existsSync(join(SITE, file))) return true;
  // The icons are added by a script.
  if (!anchor || anchor.startsWith("icon-")) return false;
  return !PAGES.get(file || "index.html")?.includes(` id="${anchor}"`);
}

describe("links", () => {
  test("a missing page or anchor counts as dead", () => {
    const html = '<a href="nowhere.html"><a class="x" href="#nowhere"><a href="perception.html#frames">';
    expect(linksIn(html, "documents/agents.html").map(isDead)).toEqual([true, true, false]);
  });

  test("no page has a dead link, anchor or image", () => {
    const dead = [...PAGES].flatMap(([page, html]) =>
      [...new Set(linksIn(html, page))].filter(isDead).map((link) => `${page} -> ${link}`),
    );
    expect(dead).toEqual([]);
  });

  test.each(["navigation", "search"] as const)("the %s leads to no dead address", (name) => {
    const addresses = addressesIn(dataOf(name));
    expect(addresses).toContain("classes/pitchsight.Agent.html");
    expect(addresses.filter(isDead)).toEqual([]);
  });

  test("no link opens a raw source or Markdown file", () => {
    expect([...PAGES.keys()].flatMap(linksOf).filter((link) => /\.(ts|md)(#|$)/.test(link))).toEqual([]);
  });

  test("no page shows Markdown that failed to render, as a broken code span or table leaves it", () => {
    const leftovers = [...PAGES.keys()].flatMap((page) => {
      const prose = textOf(contentOf(page).replace(/<code[^]*?<\/code>|<div class="tsd-signature[^]*?<\/div>/g, ""));
      return (prose.match(/.{0,30}(`|\]\(\S+\.\w+|\{@link|\| -{3}).{0,30}/g) ?? []).map((text) => `${page}: ${text}`);
    });
    expect(leftovers).toEqual([]);
  });
});

describe("the sidebar", () => {
  test("has every guide, example and import path, with the guides in the README's order", () => {
    const [guides, examples, reference] = JSON.parse(dataOf("navigation")).map(({ children }) => children);
    const pageOf = (file: string) => `documents/${basename(file, ".md")}.html`;
    const rows = readFileSync(join(ROOT, "README.md"), "utf8").match(/(?<=^\| \[.*\]\()docs\/[\w-]+\.md(?=\))/gm)!;
    const paths = guides.map(({ path }) => path);
    expect(paths.slice(0, rows.length)).toEqual(rows.map(pageOf));
    expect(paths).toEqual(expect.arrayContaining(filesIn("docs", ".md").map(pageOf)));
    expect(examples).toHaveLength(filesIn("examples", ".ts").length + 1);
    expect(reference.map(({ text }) => text)).toEqual(IMPORT_PATHS.map(({ path }) => path));
  });
});

describe("guides and reference", () => {
  test("every guide with code links into the reference", () => {
    const guides = pagesIn("documents").filter((page) => codeOf(page).length > 0);
    expect(guides).toContain("documents/agents.html");
    const isReference = (link: string) => REFERENCE.includes(link.split("/")[0]!);
    expect(guides.filter((page) => !linksOf(page).some(isReference))).toEqual([]);
  });

  test("every page of the reference links to a guide", () => {
    const pages = pagesIn(...REFERENCE);
    expect(pages.length).toBeGreaterThan(100);
    expect(pages.filter((page) => !linksOf(page).some((link) => link.startsWith("documents/")))).toEqual([]);
  });

  test.each([
    ["perception", "line-ends", "classes/pitchsight.ParsedLineWithFlags.html"],
    ["agents", "move-and-speak", "classes/pitchsight.Agent.html#setjointtarget"],
    ["world-model", "tell-it-what-you-know", "classes/pitchsight.WorldModel.html#observe"],
    ["monitor", "the-trainer", "classes/pitchsight_monitor.Trainer.html#setplaymode"],
  ])("%s#%s and %s link to each other", (guide, heading, declaration) => {
    expect(linksOf(`documents/${guide}.html`)).toContain(declaration);
    expect(linksOf(declaration.split("#")[0]!)).toContain(`documents/${guide}.html#${heading}`);
  });

  test("a value that is spelt like a method is no link", () => {
    expect(linksOf("documents/world-model.html")).not.toContain("classes/pitchsight_monitor.Trainer.html#kickoff");
    expect(textOf(contentOf("documents/world-model.html"))).toContain("kickOff, ");
  });
});

describe("examples", () => {
  test.each(filesIn("examples", ".ts").map((file) => relative(ROOT, file)))("%s is a page with its code", (file) => {
    const page = file.replace(/\.ts$/, ".html");
    expect(codeOf(page).map((code) => code.trim())).toEqual([readFileSync(join(ROOT, file), "utf8").trim()]);
    expect(linksOf("examples/index.html")).toContain(page);
  });

  test("a guide leads to an example, and that to the reference and back", () => {
    expect(linksOf("documents/agents.html")).toContain("examples/follow-ball.html");
    expect(linksOf("examples/follow-ball.html")).toContain("classes/pitchsight.Agent.html");
    expect(linksOf("functions/pitchsight_testing.buildScene.html")).toContain("examples/find-corners.test.html");
  });
});
