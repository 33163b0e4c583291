import { copyFile, readFile, writeFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { dirname, extname, join, relative, resolve, sep } from "node:path";
import { build, type BuildFailure, type BuildOptions, type Loader, type Plugin, transform } from "esbuild";
import { messageOf, PitchsightError } from "../../../core/errors/pitchsight-error.js";
import { codeFile, packageFile } from "../../../core/package-file.js";
import { type Entry, PROGRAMS } from "../hand-in/entry.js";

const ONNX = { name: "onnxruntime-web", files: ["ort-wasm-simd-threaded.mjs", "ort-wasm-simd-threaded.wasm"] };
const FILE_NAME = /(?<=["'`])[^"'`\n]{1,200}\.\w+(?=["'`])/g;
const MOST_ERRORS_SHOWN = 3;

/**
 * Each module of the team keeps its `import.meta`, and its place as seen from the working directory. So it finds its
 * files in the project and in the packed copy alike, and is never the main module.
 */
const PLAYER_OPTIONS: BuildOptions = {
  define: { "import.meta": "__meta", __dirname: "__meta.dirname", __filename: "__meta.filename" },
  banner: {
    js: `const require = (await import("node:module")).createRequire(import.meta.url);
const [__meta, __home] = [import.meta, process.cwd()];
function __metaOf(path) {
  const { dirname, resolve } = require("node:path");
  const filename = resolve(__home, path);
  return { filename, dirname: dirname(filename), url: require("node:url").pathToFileURL(filename).href };
}`,
  },
};

/** What the team's code says of its surroundings, as absolute paths. */
export interface Mentions {
  /** Those of the modules that ask where they are. */
  readonly folders: Set<string>;
  /** What each text that looks like a file's name would mean. */
  readonly files: Set<string>;
}

/** Writes the player's program into `folder`, with ONNX Runtime if it needs that. */
export async function bundlePlayer(teamPath: string, folder: string): Promise<Mentions> {
  const mentions: Mentions = { folders: new Set(), files: new Set() };
  const outfile = join(folder, PROGRAMS.player);
  const plugins = [ownPackage(), keepPlaces(teamPath, mentions)];
  const call = `runPlayer(() => import(${JSON.stringify(teamPath)}))`;
  await bundle({ ...PLAYER_OPTIONS, ...program("player", "runPlayer", call), outfile, plugins, external: [ONNX.name] });
  // The bundler has dropped the name, unless something can load it.
  if ((await readFile(outfile, "utf8")).includes(`"${ONNX.name}"`)) await bundleOnnx(teamPath, folder);
  return mentions;
}

export function bundleSquad(entry: Entry, folder: string): Promise<void> {
  const call = `runSquad(${JSON.stringify(entry)})`;
  return bundle({ ...program("squad", "runSquad", call), outfile: join(folder, PROGRAMS.squad) });
}

function program(worker: string, name: string, call: string): BuildOptions {
  const file = codeFile(`apps/competition/hand-in/${worker}-worker`);
  return { stdin: { contents: `import { ${name} } from ${JSON.stringify(file)}; await ${call};`, resolveDir: "." } };
}

/** The part of the package that Node uses: a tenth of it. */
async function bundleOnnx(teamPath: string, folder: string): Promise<void> {
  const find = (file: string): string =>
    createRequire(import.meta.url).resolve(`${ONNX.name}/${file}`, { paths: [dirname(teamPath), packageFile(".")] });
  let sources: string[];
  try {
    sources = ONNX.files.map(find);
  } catch (cause) {
    const message = `The team uses a Policy, which needs ONNX Runtime. Install it with "npm install ${ONNX.name}".`;
    throw new PitchsightError("MISSING_DEPENDENCY", message, { cause });
  }
  const target = join(folder, "node_modules", ONNX.name);
  const contents = `export * from "${ONNX.name}"; export { default } from "${ONNX.name}";`;
  await bundle({ stdin: { contents, resolveDir: dirname(sources[0]!) }, outfile: join(target, "index.js") });
  await writeFile(join(target, "package.json"), JSON.stringify({ type: "module", exports: "./index.js" }));
  await Promise.all(ONNX.files.map((file, k) => copyFile(sources[k]!, join(target, file))));
}

async function bundle(options: BuildOptions): Promise<void> {
  try {
    await build({ bundle: true, platform: "node", format: "esm", target: "node20", logLevel: "silent", ...options });
  } catch (cause) {
    const problems = (cause as Partial<BuildFailure>).errors
      ?.slice(0, MOST_ERRORS_SHOWN)
      .map(({ location, text }) => (location ? `${location.file}:${location.line}: ${text}` : text));
    const message = `The team cannot be bundled. ${problems?.join("; ") ?? messageOf(cause)}`;
    throw new PitchsightError("TEAM_FAILED", message, { cause });
  }
}

/** As in a match, `pitchsight` is always the running package. */
function ownPackage(): Plugin {
  const { exports } = createRequire(import.meta.url)("pitchsight/package.json") as { exports: Record<string, string> };
  return {
    name: "own-package",
    setup(build) {
      build.onResolve({ filter: /^pitchsight($|\/)/ }, ({ path }) => {
        const entry = /^\.\/dist\/(.*)\.js$/.exec(exports[path.replace("pitchsight", ".")] ?? "")?.[1];
        return entry === undefined ? undefined : { path: codeFile(entry), sideEffects: false };
      });
    },
  };
}

function keepPlaces(teamPath: string, { folders, files }: Mentions): Plugin {
  const ownCode = ["src", "dist"].map((name) => packageFile(name) + sep);
  return {
    name: "keep-places",
    setup(build) {
      build.onLoad({ filter: /\.[cm]?[jt]s$/, namespace: "file" }, async ({ path }) => {
        if (ownCode.some((folder) => path.startsWith(folder))) return undefined;
        const loader: Loader = extname(path).endsWith("ts") ? "ts" : "js";
        const source = (await readFile(path, "utf8")).replace(/^\uFEFF?#!.*/, "");
        if (!relative(dirname(teamPath), path).includes("node_modules")) {
          // Without its comments. The build itself reports a syntax error, with its place.
          const { code } = await transform(source, { loader, minifyWhitespace: true }).catch(() => ({ code: "" }));
          for (const [name] of code.matchAll(FILE_NAME)) {
            if (!name.startsWith("/")) files.add(resolve(name)).add(resolve(dirname(path), name));
          }
        }
        if (!/import\.meta|__dirname|__filename/.test(source)) return undefined;
        folders.add(dirname(path));
        return { loader, contents: `const __meta = __metaOf(${JSON.stringify(relative(".", path))}); ${source}` };
      });
    },
  };
}
