import { createHash } from "node:crypto";
import { readdir, readFile, stat } from "node:fs/promises";
import { createRequire } from "node:module";
import { dirname, join, resolve } from "node:path";
import { build } from "esbuild";
import { PitchsightError } from "../../core/errors/pitchsight-error.js";
import { type Fixture, START_SCRIPT } from "./settings.js";

/** A team writes logs into its own folder, so only these files and the executable ones count as its code. */
const CODE = /\.(sh|py|jar|[cm]?[jt]s|so|onnx(\.data)?|pkl|np[yz]|pth?|ya?ml|xml|toml|ini|cfg|conf|skl)$/;
const DATA_FILE = /(?<=")[^"\s]{1,200}\.(json|onnx|bin)(?=")/g;
const EXECUTABLE = 0o111;

export type TeamIdentity = Omit<Fixture["teams"][0], "size">;

/** Tells a module from a folder, and hashes its code, so that a series is never resumed with a changed team. */
export async function identifyTeam(path: string): Promise<TeamIdentity> {
  const found = await stat(path).catch(() => undefined);
  if (!found) throw new PitchsightError("FILE_UNREADABLE", "There is no such file or folder.");
  const kind = found.isDirectory() ? "folder" : "module";
  const { version } = createRequire(import.meta.url)("pitchsight/package.json") as { version: string };
  const hash = createHash("sha256").update(version);
  for await (const part of kind === "folder" ? codeOfFolder(path) : codeOfModule(resolve(path))) hash.update(part);
  return { path, kind, fingerprint: hash.digest("hex").slice(0, 16) };
}

/** With the files that it imports, less packages, and the data files that they name. */
async function* codeOfModule(path: string): AsyncGenerator<Uint8Array, void, void> {
  const home = dirname(path);
  const bundled = await build({
    ...{ entryPoints: [path], absWorkingDir: home, bundle: true, write: false, metafile: true, logLevel: "silent" },
    ...{ platform: "node", format: "esm", packages: "external", external: ["pitchsight"], minifyWhitespace: true },
  } as const).catch(() => undefined);
  // What does not compile fails when it is loaded, and says more there.
  if (!bundled) return yield await readFile(path);
  const [code] = bundled.outputFiles;
  yield code!.contents;
  const folders = new Set(Object.keys(bundled.metafile.inputs).map((input) => dirname(resolve(home, input))));
  for (const [name] of code!.text.matchAll(DATA_FILE)) {
    // A network's weights may lie beside it, in a file that the code does not name.
    const paths = [...folders, "."].flatMap((folder) => [resolve(folder, name), resolve(folder, `${name}.data`)]);
    for (const path of paths) yield await readFile(path).catch(() => Buffer.of());
  }
}

async function* codeOfFolder(folder: string): AsyncGenerator<Uint8Array> {
  if (!(await readdir(folder)).includes(START_SCRIPT)) {
    throw new PitchsightError(
      "FILE_UNREADABLE",
      `This folder has no ${START_SCRIPT}. For a Team module, name its file.`,
    );
  }
  yield* codeIn(folder);
}

async function* codeIn(folder: string): AsyncGenerator<Uint8Array> {
  const entries = await readdir(folder, { withFileTypes: true });
  for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
    const path = join(folder, entry.name);
    if (/^(\.|node_modules$|site-packages$)/.test(entry.name)) continue;
    if (entry.isDirectory()) yield* codeIn(path);
    else if (entry.isFile() && (CODE.test(path) || (await stat(path)).mode & EXECUTABLE)) yield await readFile(path);
  }
}
