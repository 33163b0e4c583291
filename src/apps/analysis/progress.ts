import { stat } from "node:fs/promises";

/** Returns a function that gives the progress listener for each of `files` in turn. `onProgress` gets 0 to 1. */
export async function trackProgress(
  files: readonly string[],
  onProgress: ((share: number) => void) | undefined,
): Promise<() => (bytesRead: number) => void> {
  // A file that cannot be read is reported by its reader.
  const sizes = await Promise.all(files.map(async (file) => (await stat(file).catch(() => undefined))?.size ?? 0));
  const total = sizes.reduce((sum, size) => sum + size, 1);
  let done = 0;
  return () => {
    const start = done;
    done += sizes.shift()!;
    return (bytesRead) => onProgress?.(Math.min(1, (start + bytesRead + 1) / total));
  };
}
