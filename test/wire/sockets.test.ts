import { createServer } from "node:net";
import { expect, it } from "vitest";
import { FramedSocket } from "../../src/core/wire/framed-socket.js";
import { listenOnLoopback } from "../../src/core/wire/listen.js";
import { startTcpServer } from "../support/mock-server.js";
import { coded } from "../support/thrown.js";

it("sends frames queued while connecting, and reports the end after the last frame", async () => {
  const { port } = await startTcpServer((socket) => socket.pipe(socket));
  const echoed: string[] = [];
  const end = await new Promise((onEnd) => {
    const socket = FramedSocket.connect("127.0.0.1", port, {
      onFrame: (payload) => echoed.push(Buffer.from(payload).toString()),
      onEnd,
    });
    socket.send("(a)");
    socket.send(["(b)", "(c)"]);
    socket.finish();
  });
  expect(echoed).toEqual(["(a)", "(b)", "(c)"]);
  expect(end).toEqual(coded("CONNECTION_CLOSED"));
});

it("listens on loopback only, and names a port that is taken", async ({ onTestFinished }) => {
  const server = createServer();
  onTestFinished(() => void server.close());
  const port = await listenOnLoopback(server, 0);
  expect(server.address()).toMatchObject({ address: "127.0.0.1", port });
  await expect(listenOnLoopback(createServer(), port)).rejects.toEqual(coded("PORT_IN_USE", `${port}`));
});
