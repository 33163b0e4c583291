// Type-checks examples/, and every ts block of the README, the guides and the doc comments as a module of its own.
import { readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import ts from "typescript";
import { ROOT } from "../support/files.js";

const ENTRY_POINTS = ["", "/monitor", "/drawing", "/testing", "/analysis", "/motion", "/training"];
const filesIn = (folder: string, ending: string) =>
  readdirSync(join(ROOT, folder), { recursive: true, encoding: "utf8" })
    .filter((file) => file.endsWith(ending))
    .map((file) => join(ROOT, folder, file));

const { config } = ts.readConfigFile(join(ROOT, "tsconfig.json"), ts.sys.readFile);
const options = { ...ts.parseJsonConfigFileContent(config, ts.sys, ROOT).options, rootDir: ROOT, noEmit: true };

/** Doc comments leave their imports out, so each gets those of the SDK's names that it uses. */
function importsFor(code: string) {
  const known = new Set<string>();
  return ENTRY_POINTS.map((path) => {
    const barrel = readFileSync(join(ROOT, `src${path}/index.ts`), "utf8");
    const names = [...barrel.matchAll(/export (type )?\{([^}]*)\}/g)].flatMap(([, allTypes, list]) =>
      list!.split(",").map((item) => `${allTypes ?? ""}${item.trim().replace(/\w+ as /, "")}`),
    );
    const used = names.filter((item) => {
      const name = item.replace("type ", "");
      const isNeeded =
        name !== "" && new RegExp(`\\b${name}\\b`).test(code) && !new RegExp(`import [^;]*\\b${name}\\b`).test(code);
      return isNeeded && !known.has(name) && known.add(name);
    });
    return `import { ${used.join(", ")} } from "pitchsight${path}";`;
  }).join(" ");
}

/** Each block as a file that keeps its line numbers. */
const blocks = new Map<string, string>();
for (const file of [join(ROOT, "README.md"), ...filesIn("docs", ".md"), ...filesIn("src", ".ts")]) {
  const isSource = file.endsWith(".ts");
  const text = readFileSync(file, "utf8").replace(isSource ? /^ *\* ?/gm : /^(?!)/, "");
  for (const { 1: code, index } of text.matchAll(/```ts\n([^]*?)```/g)) {
    const line = text.slice(0, index).split("\n").length;
    const head = isSource ? importsFor(code!) : "export {};";
    blocks.set(join(ROOT, `${relative(ROOT, file).replaceAll("/", "~")}@${line}.ts`), head + "\n".repeat(line) + code);
  }
}

const host = ts.createCompilerHost(options);
const { readFile, fileExists } = host;
host.readFile = (file) => blocks.get(file) ?? readFile(file);
host.fileExists = (file) => blocks.has(file) || fileExists(file);
const examples = filesIn("examples", ".ts");
const problems = ts.getPreEmitDiagnostics(
  ts.createProgram([...blocks.keys(), ...examples, ...filesIn("src", ".d.ts")], options, host),
);

console.log(
  ts
    .formatDiagnostics(problems, host)
    .replace(/^\S+@\d+\.ts/gm, (name) => name.replaceAll("~", "/").replace(/@.*/, "")),
);
console.log(`${blocks.size} code blocks and ${examples.length} examples checked, ${problems.length} problems`);
if (problems.length > 0 || blocks.size === 0) process.exitCode = 1;
