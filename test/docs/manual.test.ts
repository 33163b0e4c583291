import { existsSync, readFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { expect, test } from "vitest";
import { filesIn, ROOT } from "../../tools/files.js";

const read = (file: string) => readFileSync(file, "utf8");
const README = join(ROOT, "README.md");
const GUIDES = filesIn("docs", ".md");
const MANUAL = [README, ...GUIDES];
const CODE = [...["src", "examples", "tools"].flatMap((folder) => filesIn(folder, ".ts")), ...filesIn("python", ".py")];

const proseOf = (file: string) => read(file).replace(/^```[^]*?^```/gm, "");
const anchorOf = (heading: string) =>
  heading
    .toLowerCase()
    .replace(/[^\w -]/g, "")
    .replaceAll(" ", "-");

function isDead(link: string, folder: string) {
  const [path, anchor] = link.split("#") as [string, string?];
  const file = join(folder, path);
  if (!existsSync(file)) return true;
  return (
    anchor !== undefined &&
    !proseOf(file)
      .match(/(?<=^#+ ).*/gm)!
      .map(anchorOf)
      .includes(anchor)
  );
}

test("the manual has at most 22 pages and 34,500 words, as wc counts them", () => {
  expect(MANUAL.length).toBeLessThanOrEqual(22);
  expect(MANUAL.map(read).join("\n").match(/\S+/g)!.length).toBeLessThan(34_500);
});

test("the README's table lists every guide", () => {
  const listed = read(README).match(/(?<=^\| \[.*\]\()docs\/[\w-]+\.md(?=\))/gm)!;
  expect(listed.map((file) => join(ROOT, file)).sort()).toEqual(GUIDES);
});

test("a missing page or heading counts as dead", () => {
  const links = ["docs/nowhere.md", "docs/agents.md#nowhere", "docs/agents.md#error-codes"];
  expect(links.map((link) => isDead(link, ROOT))).toEqual([true, true, false]);
});

test("every link of the manual leads to a file and a heading", () => {
  const dead = MANUAL.flatMap((page) =>
    [...proseOf(page).matchAll(/\]\((?!https?:)(\S+?)\)/g)]
      .filter(([, link]) => isDead(link!.replace(/^#/, `${relative(dirname(page), page)}#`), dirname(page)))
      .map(([, link]) => `${relative(ROOT, page)} -> ${link}`),
  );
  expect(dead).toEqual([]);
});

test("every guide that a comment or a message names is there", () => {
  const links = CODE.flatMap((file) =>
    (read(file).match(/\bdocs\/[\w-]+\.md(#[\w-]+)?/g) ?? []).map((link) => ({ file, link })),
  );
  expect(links.length).toBeGreaterThan(0);
  expect(links.filter(({ link }) => isDead(link, ROOT))).toEqual([]);
});

test("no example declares a value that it does not make", () => {
  const examplesOf = (file: string) => read(file).match(/```ts\n[^]*?```/g) ?? [];
  expect([...MANUAL, ...CODE].flatMap(examplesOf).filter((code) => /^[ *]*declare /m.test(code))).toEqual([]);
});

test("no command has a comment, which an interactive zsh would pass on as arguments", () => {
  const blocks = MANUAL.flatMap((page) => read(page).match(/(?<=^```sh\n)[^]*?(?=^```)/gm) ?? []);
  expect(blocks.length).toBeGreaterThan(20);
  expect(blocks.filter((block) => !block.startsWith("#!") && block.includes("#"))).toEqual([]);
});
