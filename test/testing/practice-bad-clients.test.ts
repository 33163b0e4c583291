import { once } from "node:events";
import fc from "fast-check";
import { startPracticeServer } from "pitchsight/testing";
import { expect, it } from "vitest";
import { Client } from "../../src/simulation/client.js";
import { startTcpServer } from "../support/mock-server.js";
import { coded } from "../support/thrown.js";
import { practice } from "./practice-fixture.js";
import { wireClient } from "./wire-client.js";

const TAGS = "beam say init he1 lle4 scene agent ball pos vel move unum team time score left select repos constructor";
const ATOMS = ["1", "-7", "1e308", "NaN", "-Infinity", "Left", "x", "", ")", "(", "\u0000", "é"];
const { command } = fc.letrec((tie) => ({
  command: fc
    .tuple(
      fc.constantFrom(...TAGS.split(" ")),
      fc.array(fc.oneof({ maxDepth: 2 }, fc.constantFrom(...ATOMS), tie("command")), { maxLength: 4 }),
    )
    .map(([tag, items]) => `(${tag} ${items.join(" ")})`),
}));
const EXTREMES = ["(beam NaN 1e308 -1e308)", "(ball (pos 1e308 0 -1e308) (vel 0 NaN 1e308))", "(time 1e308)"];
const JUNK = [...fc.sample(command, { seed: 3100, numRuns: 400 }), ...EXTREMES, "(".repeat(1000), ")))", ""];

it("keeps every percept well-formed through junk on both ports", async () => {
  const { game, server } = await practice();
  const robot = await game.join("A", 1);
  const monitor = wireClient(server.monitorPort);
  for (const junk of JUNK) {
    robot.client.send(junk);
    monitor.send(junk);
    await game.step();
  }
  expect(robot.percepts.flatMap(({ issues }) => issues)).toEqual([]);
  expect(monitor.unread.length).toBeGreaterThan(100);
  expect(monitor.unread.join("")).not.toMatch(/NaN|Infinity/);
});

it.each(["port", "monitorPort"])("drops a client with an oversized frame on its %s, and no other", async (port) => {
  const { game, server } = await practice();
  await game.join("A", 1);
  const [whole, endless, announced, silent] = Array.from({ length: 4 }, () => wireClient(server[port]));
  whole.send("x".repeat(70_000));
  endless.socket.write(Buffer.concat([Buffer.from([0, 0xff, 0, 0]), Buffer.alloc(200_000)]));
  announced.socket.write("GET / HTTP/1.1\r\n");
  await Promise.all([whole.closed, endless.closed, announced.closed]);
  expect((await game.run(20))[0].issues).toEqual([]);
  expect(silent.socket.destroyed).toBe(false);
});

it("holds one frame for a client that stops reading, and keeps the framing when it reads again", async () => {
  let accept;
  const accepted = new Promise((resolve) => (accept = resolve));
  const reader = wireClient((await startTcpServer(accept)).port);
  reader.socket.pause();
  const socket = await accepted;
  const client = new Client(socket, { onCommands() {}, onEnd() {} });
  const frame = "x".repeat(100_000);
  let built = 0;
  for (let k = 0; k < 2000; k++) client.send(() => (built++, frame));
  expect(built).toBeLessThan(1000);
  expect(socket.writableLength).toBe(frame.length + 4);

  reader.socket.resume();
  await once(socket, "drain");
  client.send(() => "last");
  for (; built > 0; built--) expect((await reader.next()) === frame).toBe(true);
  expect(await reader.next()).toBe("last");
});

it("names a port in use, and frees the one that it had opened", async () => {
  const { server } = await practice();
  const { port, close } = await startPracticeServer();
  await close();
  const taken = coded("PORT_IN_USE", `Port ${server.monitorPort} is in use`);
  await expect(startPracticeServer({ port, monitorPort: server.monitorPort })).rejects.toEqual(taken);
  expect((await practice({ port })).server.port).toBe(port);
});

it("names a bad option", async () => {
  await expect(startPracticeServer({ mode: "fast" })).rejects.toEqual(coded("INVALID_OPTIONS", "mode:"));
});
