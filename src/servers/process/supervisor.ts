import { type Load, programOf } from "../../core/wire/program.js";

/** What a server is started with. */
export interface Launch {
  readonly command: string;
  readonly args: readonly string[];
  /** By name, to be written into its folder. */
  readonly files?: Readonly<Record<string, string>>;
  /** The variable that is set to its folder, such as `HOME`. */
  readonly folderVariable?: string;
  /** More variables. */
  readonly env?: Readonly<Record<string, string>>;
}

/* eslint-disable no-restricted-properties -- This runs as a process of its own. */
function supervise(load: Load): void {
  const [fs, path] = [load("node:fs"), load("node:path")];
  const { command, args, files = {}, folderVariable, env } = JSON.parse(process.argv[1]!) as Launch;
  const cwd = fs.mkdtempSync(path.join(load("node:os").tmpdir(), "pitchsight-server-"));
  for (const [name, text] of Object.entries(files)) fs.writeFileSync(path.join(cwd, name), text);
  Object.assign(process.env, env);
  if (folderVariable) process.env[folderVariable] = cwd;
  const server = load("node:child_process").spawn(command, args, {
    cwd,
    stdio: ["ignore", "pipe", "pipe"],
    detached: true,
  });
  // A parent that is paused or dead reads no output. It is dropped then, or the server would freeze as it writes.
  for (const name of ["stdout", "stderr"] as const) {
    const parent = process[name].on("error", () => {});
    server[name].on("data", (chunk: Buffer) => parent.writableNeedDrain || parent.write(chunk));
  }
  server.on("error", (error) => process.stderr.write(`${error.message}\n`));
  server.on("close", () => {
    fs.rmSync(cwd, { recursive: true, force: true });
    process.exit();
  });
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => process.stdin.destroy());
  process.stdin.resume().on("close", () => {
    try {
      process.kill(-server.pid!, "SIGKILL");
    } catch {
      server.kill("SIGKILL");
    }
  });
}

/**
 * Runs the {@link Launch} in its first argument in a temporary folder, and kills it and removes the folder when its own
 * standard input ends. That happens however the parent dies, even by SIGKILL, which no handler in the parent could cover.
 */
export const SUPERVISOR = programOf(supervise);
