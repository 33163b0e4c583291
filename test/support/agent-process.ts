// One agent in a process of its own. Its first argument is the options, as JSON.
// With --handle it has its own Ctrl-C handler, which takes a while. With --spin, any input puts it in an endless loop.
import { writeSync } from "node:fs";
import { Agent } from "../../src/index.js";

const [options, flag] = process.argv.slice(2);
if (flag === "--handle") process.once("SIGINT", () => setTimeout(() => process.exit(7), 20));
if (flag === "--spin") {
  process.stdin.once("data", () => {
    writeSync(1, "spinning\n");
    for (;;);
  });
}
const agent = await Agent.connect(JSON.parse(options!));
console.log(`joined as ${agent.unum}`);
