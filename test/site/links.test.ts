import { existsSync, readFileSync } from "node:fs";
import { basename, join, relative } from "node:path";
import { describe, expect, test } from "vitest";
import { filesIn, ROOT } from "../../tools/files.js";
import { IMPORT_PATHS } from "../../tools/import-paths.js";
import { codeOf, contentOf, linksIn, NAVIGATION, PAGES, pagesIn, SEARCH, SITE, textOf } from "./pages.js";

const REFERENCE = ["classes", "interfaces", "functions", "types", "variables"];
const linksOf = (page: string) => linksIn(contentOf(page), page);
const addressesIn = (data: string) =>
  [...data.matchAll(/(?:"path"|\baddress):"([^"]+)"/g)].map(([, address]) => address!);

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

  test.each(Object.entries({ navigation: NAVIGATION, search: SEARCH }))(
    "the %s leads to no dead address",
    (_, data) => {
      const addresses = addressesIn(data);
      expect(addresses).toContain("classes/pitchsight.Agent.html");
      expect(addresses.filter(isDead)).toEqual([]);
    },
  );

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
  test("has every guide, example and import path, with the guides in the README's groups", () => {
    const groups = JSON.parse(NAVIGATION);
    const [examples, reference] = groups.splice(-2).map(({ children }) => children);
    expect(groups[0]).toMatchObject({ text: "Get started", children: { 0: { path: "documents/tutorial.html" } } });
    const guides = groups.flatMap(({ children }) => children);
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

  test("Agent.connect and AgentOptions lead to connecting and to the options, and the plain overload is first", () => {
    const guidesIn = (html: string) => linksIn(html, "classes/x.html").filter((link) => link.startsWith("documents/"));
    const membersOf = (page: string) => contentOf(page).split('<section class="tsd-panel tsd-member');
    const connect = membersOf("classes/pitchsight.Agent.html").find((html) => html.includes(' id="connect"'))!;
    expect(guidesIn(connect)).toEqual(["documents/agents.html#connect"]);
    expect(textOf(connect)).toMatch(/Connects, builds the robot[^]*with the monitor option set/);
    expect(guidesIn(membersOf("interfaces/pitchsight.AgentOptions.html")[0]!)).toEqual([
      "documents/agents.html#options",
    ]);
  });

  test("a value that is spelt like a method is no link", () => {
    expect(linksOf("documents/rules.html")).not.toContain("classes/pitchsight_monitor.Trainer.html#kickoff");
    expect(textOf(contentOf("documents/rules.html"))).toContain("kickOff, ");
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
