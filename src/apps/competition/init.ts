import { execFile } from "node:child_process";
import { cp, mkdir, readdir, readFile, writeFile } from "node:fs/promises";
import { basename, join, resolve } from "node:path";
import { promisify } from "node:util";
import { packageFile } from "../../core/package-file.js";
import { assertAbsent, createWhole, withScratch } from "./new-folder.js";
import { type Manifest, projectFiles, TEAM } from "./template.js";

/** Holds the project's copy of this package, which is in no registry. */
const VENDOR = "vendor";

/** Makes a project with the example team, in which `npm install` is all that is left to do. */
export async function initProject(folder: string, signal: AbortSignal): Promise<void> {
  await assertAbsent(folder);
  const own = JSON.parse(await readFile(packageFile("package.json"), "utf8")) as Manifest;
  const fill = async (draft: string): Promise<void> => {
    const teamFiles = (await readdir(packageFile("examples"))).filter((name) => basename(name, ".ts") === TEAM);
    for (const name of teamFiles) await cp(packageFile(`examples/${name}`), join(draft, name), { recursive: true });
    const tarball = `${VENDOR}/${await packOwnPackage(own, join(draft, VENDOR), signal)}`;
    const files = projectFiles(basename(resolve(folder)), own, tarball);
    for (const [name, text] of Object.entries(files)) await writeFile(join(draft, name), text);
  };
  await createWhole(folder, fill, signal);
}

/** Resolves with the tarball's name. npm packs a copy without scripts, since it would run `prepare` whatever it is told. */
function packOwnPackage(own: Manifest, destination: string, signal: AbortSignal): Promise<string> {
  return withScratch(async (copy) => {
    for (const path of ["README.md", ...own.files.map((pattern) => pattern.replace(/\/\*.*/, ""))]) {
      await cp(packageFile(path), join(copy, path), { recursive: true });
    }
    await writeFile(join(copy, "package.json"), JSON.stringify({ ...own, scripts: undefined }, null, 2));
    await mkdir(destination);
    const flags = ["--offline", "--no-update-notifier", "--loglevel=error", "--pack-destination", destination];
    await promisify(execFile)("npm", ["pack", ...flags], { cwd: copy, signal });
    return (await readdir(destination))[0]!;
  });
}
