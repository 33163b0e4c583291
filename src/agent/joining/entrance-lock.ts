import { lookup } from "node:dns/promises";
import { once } from "node:events";
import { rmSync } from "node:fs";
import { connect, createServer, type Socket } from "node:net";
import { networkInterfaces } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";

const LOOPBACK_OR_ANY = /^(?:(?:::ffff:)?127\..*|::1?|0\.0\.0\.0)$/;
/** Some versions of Node pad an abstract name to this size and others do not, so only a full one is the same to all. */
const ABSTRACT_NAME_BYTES = 108;
const RETRY_MS = 10;

/** One name for all the ways to write a server's address: `localhost`, `127.0.0.1` and this machine's own are one. */
export async function serverKey(host: string, port: number): Promise<string> {
  const addresses = (await lookup(host, { all: true })).map(({ address }) => address).sort();
  const isOwn = (address: string): boolean =>
    LOOPBACK_OR_ANY.test(address) ||
    Object.values(networkInterfaces()).some((list) => list?.some((own) => own.address === address));
  return `${addresses.some(isOwn) ? "local" : encodeURIComponent(addresses[0]!)}-${port}`;
}

/** The local socket that is a server's lock. On Linux and Windows it needs no file, and goes with its holder. */
export function lockAddress(serverKey: string, platform = process.platform): string {
  const name = `pitchsight-${serverKey}`;
  if (platform === "linux") return `\0${name}`.padEnd(ABSTRACT_NAME_BYTES, "-");
  // Not `tmpdir()`, which differs between users and between shells.
  return platform === "win32" ? `\\\\.\\pipe\\${name}` : `/tmp/${name}.sock`;
}

/**
 * Whoever listens on the address holds the lock. The others connect to it and wait until it closes. A holder that got in
 * sends them a byte first, which tells them that the queue moves.
 */
export class EntranceLock {
  readonly #server = createServer((socket) => this.#keep(socket));
  /** To those who wait, or to the holder. */
  readonly #sockets = new Set<Socket>();
  #isClosed = false;

  constructor(
    private readonly address: string,
    private readonly onProgress: () => void,
  ) {}

  /** Resolves when the lock is held or closed. Rejects if the system has none to give. */
  async take(): Promise<void> {
    const isFile = this.address.startsWith("/");
    while (!this.#isClosed) {
      try {
        // Without `exclusive`, the workers of a cluster would share one socket.
        await once(this.#server.listen({ path: this.address, exclusive: true, writableAll: isFile }), "listening");
        if (this.#isClosed) this.#server.close();
        return;
      } catch (error) {
        if ((error as NodeJS.ErrnoException).code !== "EADDRINUSE") throw error;
      }
      if (this.#isClosed) return;
      let code: string | undefined;
      const holder = this.#keep(connect(this.address)).once("data", this.onProgress);
      holder.on("error", (error: NodeJS.ErrnoException) => (code = error.code));
      await new Promise((resolve) => holder.once("close", resolve));
      // A holder that was killed leaves its file behind.
      if (isFile && code === "ECONNREFUSED") rmSync(this.address, { force: true });
      else if (code) await sleep(RETRY_MS);
    }
  }

  /** Frees the lock, or stops waiting for it. */
  close(gotIn: boolean): void {
    this.#isClosed = true;
    if (this.#server.listening) this.#server.close();
    for (const socket of this.#sockets) {
      if (gotIn) socket.write("+");
      socket.destroySoon();
    }
  }

  #keep(socket: Socket): Socket {
    this.#sockets.add(socket);
    return socket.on("error", () => {}).once("close", () => this.#sockets.delete(socket));
  }
}
