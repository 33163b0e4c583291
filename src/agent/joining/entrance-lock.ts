import { lookup } from "node:dns/promises";
import { closeSync, constants, fchmodSync, fstatSync, ftruncateSync, openSync, unlinkSync } from "node:fs";
import { networkInterfaces, tmpdir } from "node:os";
import { join } from "node:path";
import { tryLock } from "fs-native-extensions";

const IS_WINDOWS = process.platform === "win32";
/** Not `tmpdir()`, which differs between users and between shells. */
const SHARED_FOLDER = IS_WINDOWS ? tmpdir() : "/tmp";
const LOOPBACK_OR_ANY = /^(?:(?:::ffff:)?127\..*|::1?|0\.0\.0\.0)$/;

/** One name for all the ways to write a server's address: `localhost`, `127.0.0.1` and this machine's own are one. */
export async function serverKey(host: string, port: number): Promise<string> {
  const addresses = (await lookup(host, { all: true })).map(({ address }) => address).sort();
  const isOwn = (address: string): boolean =>
    LOOPBACK_OR_ANY.test(address) ||
    Object.values(networkInterfaces()).some((list) => list?.some((own) => own.address === address));
  return `${addresses.some(isOwn) ? "local" : encodeURIComponent(addresses[0]!)}-${port}`;
}

/**
 * One agent's handle on a server's lock file. The system frees the lock when its holder dies, however it dies.
 * A holder that got in makes the file a byte longer, which tells those who wait that the queue moves.
 */
export class EntranceLock {
  readonly #path: string;
  #file: { readonly fd: number; size: number } | undefined;
  #isHeld = false;

  constructor(
    serverKey: string,
    private readonly onProgress: () => void,
  ) {
    this.#path = join(SHARED_FOLDER, `pitchsight-${serverKey}.lock`);
  }

  /** Looks for progress and, if `isWanted`, tries to take the lock. Returns whether it did. */
  poll(isWanted: boolean): boolean {
    const file = (this.#file ??= openShared(this.#path));
    const isLocked = isWanted && tryLock(file.fd);
    const { size, nlink } = fstatSync(file.fd);
    if (size > file.size) this.onProgress();
    file.size = size;
    if (nlink > 0) return (this.#isHeld = isLocked);
    // The last holder has deleted this file, so the lock that counts is on the next one.
    this.close(false);
    return this.poll(isWanted);
  }

  /** Frees the lock, if it is held, and the file. */
  close(gotIn: boolean): void {
    const file = this.#file;
    if (!file) return;
    try {
      if (this.#isHeld && gotIn) ftruncateSync(file.fd, file.size + 1);
      // Windows lets nobody create a file again while others have the deleted one open.
      if (this.#isHeld && !IS_WINDOWS) unlinkSync(this.#path);
    } catch {
      // Only its owner may delete a file in /tmp. It serves the next agent as it is.
    }
    closeSync(file.fd);
    this.#file = undefined;
    this.#isHeld = false;
  }
}

/** Opens the file, or creates it for every user. Linux refuses O_CREAT on another user's file in /tmp, hence two steps. */
function openShared(path: string): { fd: number; size: number } {
  for (let isNew = false; ; isNew = !isNew) {
    try {
      const fd = openSync(path, isNew ? "wx+" : constants.O_RDWR | constants.O_NOFOLLOW);
      if (isNew) fchmodSync(fd, 0o666);
      return { fd, size: fstatSync(fd).size };
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== (isNew ? "EEXIST" : "ENOENT")) throw error;
    }
  }
}
