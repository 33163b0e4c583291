import { printable } from "../../core/errors/printable.js";
import type { Side } from "../../core/soccer/side.js";

/** RoboViz cuts a datagram off here. */
export const MAX_DATAGRAM_BYTES = 512;
/** The characters of every number. */
export const NUMBER_BYTES = 6;

/** The two bytes that open each command. */
export const OPCODE = {
  swap: [0, 0],
  circle: [1, 0],
  line: [1, 1],
  point: [1, 2],
  sphere: [1, 3],
  polygon: [1, 4],
  text: [2, 0],
  label: [2, 1],
  clearLabel: [2, 2],
  select: [3, 0],
} as const;

/** Numbers with at most six characters before the point, in fixed notation cut to length. */
export function encodeNumbers(values: readonly number[]): Buffer {
  return Buffer.from(values.map((value) => value.toFixed(NUMBER_BYTES).slice(0, NUMBER_BYTES)).join(""), "latin1");
}

/** Text and its closing 0 in at most `room` bytes. A 0 inside it would make the rest a command, so it is escaped. */
export function encodeText(text: string, room = MAX_DATAGRAM_BYTES): Buffer {
  const bytes = Buffer.alloc(room);
  // `write` never splits a character.
  return bytes.subarray(0, bytes.write(printable(String(text).slice(0, room)), 0, room - 1) + 1);
}

/** The byte that names a robot. */
export function encodeAgent(side: Side, unum: number): number {
  return unum - 1 + (side === "right" ? 128 : 0);
}

/** Whole commands, in order, in as few datagrams as they fit. */
export function packDatagrams(commands: readonly Buffer[]): Buffer[] {
  const datagrams: Buffer[][] = [];
  let room = 0;
  for (const command of commands) {
    if (command.length > room) {
      datagrams.push([]);
      room = MAX_DATAGRAM_BYTES;
    }
    datagrams.at(-1)!.push(command);
    room -= command.length;
  }
  return datagrams.map((parts) => Buffer.concat(parts));
}
