// Type-checks examples/, tools/, and every ts block of the README, the guides and the doc comments as a module of its own.
import { readFileSync } from "node:fs";
import { basename, dirname, join, relative } from "node:path";
import ts from "typescript";
import { missingImports } from "../../tools/complete-example.js";
import { filesIn, ROOT } from "../../tools/files.js";

const { config } = ts.readConfigFile(join(ROOT, "tsconfig.json"), ts.sys.readFile);
const options = { ...ts.parseJsonConfigFileContent(config, ts.sys, ROOT).options, rootDir: ROOT, noEmit: true };

/** Each block as a file that keeps its line numbers. */
const blocks = new Map<string, string>();
for (const file of [join(ROOT, "README.md"), ...filesIn("docs", ".md"), ...filesIn("src", ".ts")]) {
  const isSource = file.endsWith(".ts");
  const text = readFileSync(file, "utf8").replace(isSource ? /^ *\* ?/gm : /^(?!)/, "");
  for (const { 1: block, index } of text.matchAll(/```ts\n([^]*?)```/g)) {
    const line = text.slice(0, index).split("\n").length;
    const code = block!;
    const imports = isSource ? missingImports(code) : [];
    const head = `${imports.join(" ")} export {};`;
    blocks.set(join(ROOT, `${relative(ROOT, file).replaceAll("/", "~")}@${line}.ts`), head + "\n".repeat(line) + code);
    // A block that opens with its file's name can be imported by the others.
    const name = /^\/\/ ([\w.]+\.ts)\n/.exec(code)?.[1];
    if (name) blocks.set(join(ROOT, name), code);
  }
}

const host = ts.createCompilerHost(options);
const { readFile, fileExists } = host;
host.readFile = (file) => blocks.get(file) ?? readFile(file);
host.fileExists = (file) => blocks.has(file) || fileExists(file);
const examples = filesIn("examples", ".ts");
// What runs in a browser has a tsconfig.json of its own.
const tools = filesIn("tools", ".ts").filter((file) => basename(dirname(file)) !== "page");
const problems = ts.getPreEmitDiagnostics(
  ts.createProgram([...blocks.keys(), ...examples, ...tools, ...filesIn("src", ".d.ts")], options, host),
);

console.log(
  ts
    .formatDiagnostics(problems, host)
    .replace(/^\S+@\d+\.ts/gm, (name) => name.replaceAll("~", "/").replace(/@.*/, "")),
);
console.log(`${blocks.size} code blocks and ${examples.length} examples checked, ${problems.length} problems`);
if (problems.length > 0 || blocks.size === 0) process.exitCode = 1;
