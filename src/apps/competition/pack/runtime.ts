import { readFile } from "node:fs/promises";
import { unreadable } from "../../../core/errors/file-errors.js";
import { PitchsightError } from "../../../core/errors/pitchsight-error.js";

const ELF = { magic: "\x7fELF", machineAt: 18 };
const PROCESSORS: Partial<Record<number, string>> = { 62: "x64", 183: "arm64" };
const ADVICE = "Download Node for Linux from nodejs.org, and pass its bin/node with --node.";

/** A Node that runs on a bare Linux, and its processor. Without `path` it is the running one. */
export async function readRuntime(path: string | undefined): Promise<{ bytes: Buffer; processor: string }> {
  const isShared = ([name, value]: [string, unknown]): boolean => name.startsWith("node_shared") && value === true;
  if (path === undefined && Object.entries(process.config.variables).some(isShared)) {
    throw new PitchsightError("INVALID_OPTIONS", `This Node needs libraries that a competition may lack. ${ADVICE}`);
  }
  path ??= process.execPath;
  const bytes = await readFile(path).catch((cause) => unreadable(path, cause));
  // Debian's is a small program around a shared library, and so lacks the runtime's own names.
  if (bytes.toString("latin1", 0, ELF.magic.length) !== ELF.magic || !bytes.includes("NODE_OPTIONS")) {
    throw new PitchsightError("INVALID_OPTIONS", `${path} is no self-contained Node for Linux. ${ADVICE}`);
  }
  return { bytes, processor: PROCESSORS[bytes.readUInt16LE(ELF.machineAt)] ?? "an unusual processor" };
}
