import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { startSimsparkServer } from "pitchsight/testing";
import { afterAll, expect, test } from "vitest";
import { scratchFolder } from "../support/files.js";
import { coded } from "../support/thrown.js";

const folder = scratchFolder(afterAll);

test("runs nothing until the network is trusted, and then reports why the server ended", async () => {
  const [command, mark] = [join(folder, "a server"), join(folder, "ran")];
  writeFileSync(command, `#!/bin/sh\ntouch "${mark}"\necho no Ruby\n`, { mode: 0o755 });
  await expect(startSimsparkServer({ command })).rejects.toEqual(coded("SERVER_NOT_STARTED", "trustedNetwork: true"));
  expect(existsSync(mark)).toBe(false);

  const start = startSimsparkServer({ command, trustedNetwork: true });
  await expect(start).rejects.toEqual(coded("SERVER_NOT_STARTED", "It last printed: no Ruby"));
  expect(existsSync(mark)).toBe(true);
});

test("refuses a setting's name that would be code in the server's script", async () => {
  const start = startSimsparkServer({ trustedNetwork: true, command: join(folder, "absent"), soccer: { "a'b": 1 } });
  await expect(start).rejects.toEqual(coded("INVALID_OPTIONS", "soccer"));
});
