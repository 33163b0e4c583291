import { statSync } from "node:fs";
import { cp, mkdir, realpath, writeFile } from "node:fs/promises";
import { dirname, join, relative, sep } from "node:path";
import { PitchsightError } from "../../../core/errors/pitchsight-error.js";
import { DIALECTS } from "../../../servers/index.js";
import { PROGRAMS } from "../hand-in/entry.js";
import { assertAbsent, createWhole, withScratch } from "../new-folder.js";
import { bundlePlayer, bundleSquad } from "./bundle.js";
import { readRuntime } from "./runtime.js";
import { scripts } from "./scripts.js";
import { playTrial, type TrialSettings } from "./trial.js";

/** Holds the team's files, in the same places relative to each other as in its project. */
const FILES = "files";
/** What every machine has its own of. */
const SYSTEM = /^\/(proc|sys|dev|etc)\//;
const EXECUTABLE = { mode: 0o755 };

export interface PackSettings extends TrialSettings {
  /** The `Team` module. */
  readonly path: string;
  readonly out: string;
  /** The runtime to carry. Default: the running one. */
  readonly node?: string;
}

export interface Packed {
  /** The team's files that were carried, from the working directory. */
  readonly files: string[];
  /** That of the runtime. */
  readonly processor: string;
}

/**
 * Makes the folder to hand in. The team plays one trial in its project, which shows the files that it reads, and one in
 * a temporary folder, where it finds nothing but what was packed.
 */
export async function pack({ path, out, node, ...trial }: PackSettings): Promise<Packed> {
  const { server, teamName, size, signal } = trial;
  await assertAbsent(out);
  if (!isFile(path)) throw new PitchsightError("FILE_UNREADABLE", `${path} is no file. Name the team's module.`);
  const runtime = await readRuntime(node);

  return withScratch(async (stage) => {
    const here = process.cwd();
    const isForeign = (file: string): boolean => !isWithin(stage, file) && !SYSTEM.test(file) && isFile(file);
    const mentions = await bundlePlayer(await realpath(path), stage);
    const read = await playTrial(trial, stage, here);
    // A file that is read only later in a match is known by its name. A network's weights lie beside it.
    const named = [...mentions.files].filter((file) => !/\.[cm]?[jt]s$/.test(file));
    const files = [...new Set([...read, ...named, ...named.map((file) => `${file}.data`)])].filter(isForeign).sort();

    const folders = [here, ...mentions.folders];
    const root = commonFolder([...folders, ...files.map(dirname)]);
    const placeOf = (original: string): string => join(FILES, relative(root, original));
    for (const folder of folders) {
      await mkdir(join(stage, placeOf(folder)), { recursive: true });
      // Git and some archives drop an empty folder.
      await writeFile(join(stage, placeOf(folder), "keep.txt"), "");
    }
    for (const file of files) await cp(file, join(stage, placeOf(file)), { dereference: true });
    const stray = (await playTrial(trial, stage, join(stage, placeOf(here)))).find(isForeign);
    if (stray !== undefined) {
      const advice = 'Name it relative to its module, as in new URL("walk.onnx", import.meta.url).';
      throw new PitchsightError("TEAM_FAILED", `The team reads ${stray}, which only this machine has. ${advice}`);
    }

    await bundleSquad({ server, teamName, size, home: placeOf(here) }, stage);
    const executables = { [PROGRAMS.runtime]: runtime.bytes, ...scripts(DIALECTS[server].agentPort) };
    const fill = async (draft: string): Promise<void> => {
      await cp(stage, draft, { recursive: true });
      for (const [name, content] of Object.entries(executables))
        await writeFile(join(draft, name), content, EXECUTABLE);
    };
    await createWhole(out, fill, signal);
    return { files: files.map((file) => relative(here, file)), processor: runtime.processor };
  });
}

function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    // Any text of the team's is tried, also one that is too long for a path.
    return false;
  }
}

function isWithin(folder: string, path: string): boolean {
  return relative(folder, path).split(sep)[0] !== "..";
}

function commonFolder([first, ...others]: string[]): string {
  let common = first!;
  while (!others.every((other) => isWithin(common, other))) common = dirname(common);
  return common;
}
