import { once } from "node:events";
import type { AddressInfo, Server } from "node:net";
import { z } from "zod";
import { messageOf, PitchsightError } from "../errors/pitchsight-error.js";

/** The only address that the SDK's servers listen on, and the default host of its clients. */
export const LOOPBACK = "127.0.0.1";

/** A port to connect to. */
export const portSchema = z.int().min(1).max(65535);
/** A port to listen on, where 0 takes a free one. */
export const listenPortSchema = z.int().min(0).max(65535);

/** Makes a TCP or HTTP server listen on loopback, and resolves with its port. */
export async function listenOnLoopback(server: Server, port: number): Promise<number> {
  try {
    await once(server.listen(port, LOOPBACK), "listening");
  } catch (cause) {
    if ((cause as NodeJS.ErrnoException).code === "EADDRINUSE") {
      const message = `Port ${port} is in use. Stop the program that holds it, or choose another port.`;
      throw new PitchsightError("PORT_IN_USE", message, { cause });
    }
    throw new PitchsightError("INVALID_OPTIONS", `Cannot listen on port ${port}: ${messageOf(cause)}`, { cause });
  }
  return (server.address() as AddressInfo).port;
}
