import { randomBytes } from "node:crypto";
import { existsSync, linkSync, lstatSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { join } from "node:path";

/** A shorter file was damaged, or written by hand. */
const LEAST_CHARACTERS = 16;
const uid = process.getuid?.();

/**
 * A random text that all processes of this user on this machine share. It is made on first use and kept in
 * `~/.pitchsight`, or in the temporary folder if home cannot hold it. Throws an `AggregateError` if neither can.
 */
export function userSecret(purpose: string): string {
  const errors: unknown[] = [];
  for (const folder of [() => join(homedir(), ".pitchsight"), () => join(tmpdir(), `pitchsight-user-${uid ?? ""}`)]) {
    try {
      return secretIn(folder(), `${purpose}-secret`);
    } catch (error) {
      errors.push(error);
    }
  }
  throw new AggregateError(errors, errors.map((error) => (error as Error).message).join("; "));
}

function secretIn(folder: string, name: string): string {
  const path = join(folder, name);
  if (!existsSync(folder)) mkdirSync(folder, { mode: 0o700, recursive: true });
  assertPrivate(folder, 0o022);
  if (!existsSync(path)) create(path);
  assertPrivate(path, 0o077);
  const secret = readFileSync(path, "utf8").trim();
  if (secret.length < LEAST_CHARACTERS) throw new Error(`${path} has under ${LEAST_CHARACTERS} characters`);
  return secret;
}

/** A link appears whole and only once, so processes that start together all read the winner's. */
function create(path: string): void {
  const draft = `${path}.${randomBytes(6).toString("hex")}`;
  try {
    writeFileSync(draft, randomBytes(32).toString("base64url"), { mode: 0o600, flag: "wx" });
    linkSync(draft, path);
  } catch (error) {
    if (!existsSync(path)) throw error;
  } finally {
    rmSync(draft, { force: true });
  }
}

/** Windows has no such modes, and keeps both folders from other users. */
function assertPrivate(path: string, forbiddenModes: number): void {
  const { uid: owner, mode } = lstatSync(path);
  if (uid !== undefined && (owner !== uid || mode & forbiddenModes)) throw new Error(`${path} is open to other users`);
}
