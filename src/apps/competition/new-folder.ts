import { randomUUID } from "node:crypto";
import { lstat, mkdir, mkdtemp, realpath, rename, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { messageOf, PitchsightError } from "../../core/errors/pitchsight-error.js";
import { aborted } from "../../core/wait-limits.js";

export async function assertAbsent(folder: string): Promise<void> {
  if (await lstat(resolve(folder)).catch(() => undefined)) {
    throw new PitchsightError("FILE_EXISTS", `${folder} exists, and is not overwritten. Remove it, or name another.`);
  }
}

/** Fills a draft beside the folder, which so appears whole or not at all. */
export async function createWhole(
  folder: string,
  fill: (draft: string) => Promise<void>,
  signal: AbortSignal,
): Promise<void> {
  const draft = join(dirname(resolve(folder)), `.draft-${randomUUID()}`);
  try {
    await mkdir(draft, { recursive: true });
    await fill(draft);
    if (signal.aborted) throw aborted(signal);
    await assertAbsent(folder);
    await rename(draft, resolve(folder));
  } catch (cause) {
    await rm(draft, { recursive: true }).catch(() => {});
    if (cause instanceof PitchsightError) throw cause;
    throw new PitchsightError("FILE_UNWRITABLE", `Cannot write ${folder}. ${messageOf(cause)}`, { cause });
  }
}

/** Lends `work` a temporary folder. */
export async function withScratch<Result>(work: (folder: string) => Promise<Result>): Promise<Result> {
  const folder = await realpath(await mkdtemp(join(tmpdir(), "pitchsight-")));
  return work(folder).finally(() => rm(folder, { recursive: true, force: true }));
}
