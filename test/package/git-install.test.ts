// The README's install from a git URL, of the last commit, with each npm that Node's current releases bring.
import { mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { ROOT, scratchFolder } from "../support/files.js";
import { initProject, INSTALL, shellIn } from "./user-project.js";

const NPM_VERSIONS = [10, 11, 12];
const GIT_URL = `git+${pathToFileURL(ROOT).href.replace(/\/$/, "")}`;

const tools = scratchFolder(afterAll);
beforeAll(() => {
  // npm 12 needs Node 22 or later. The `node` package fetches its binary in a script.
  initProject(tools, { allowScripts: { node: true } });
  const npms = NPM_VERSIONS.map((version) => `npm${version}@npm:npm@${version}`);
  shellIn(tools)("npm", ...INSTALL, "--no-engine-strict", "node@24", ...npms);
});

/** A shell in an empty project, whose `npm` has this major version. */
function projectWith(version: number) {
  const folder = scratchFolder(onTestFinished);
  initProject(folder);
  const bin = join(folder, "bin");
  mkdirSync(bin);
  symlinkSync(join(tools, `node_modules/npm${version}/bin/npm-cli.js`), join(bin, "npm"));
  if (version >= 12) symlinkSync(join(tools, "node_modules/node/bin/node"), join(bin, "node"));
  const run = shellIn(folder, bin);
  expect(parseInt(run("npm", "--version"))).toBe(version);
  return run;
}

test.each(NPM_VERSIONS)("npm %i installs it, built and ready to run", (version) => {
  const run = projectWith(version);
  const allowGit = /^echo \S+ >> \.npmrc/m.exec(readFileSync(join(ROOT, "README.md"), "utf8"));
  expect(allowGit, "the README's line for .npmrc").not.toBeNull();
  run("sh", "-c", allowGit![0]);
  run("npm", ...INSTALL, GIT_URL);
  expect(run("node_modules/.bin/pitchsight", "demo")).toMatch(/upright .* rolling/);
});

test("npm 12 refuses it without the README's line for .npmrc", () => {
  expect(() => projectWith(12)("npm", ...INSTALL, GIT_URL)).toThrow(/EALLOWGIT/);
});
