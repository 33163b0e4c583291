import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { Keyword } from "../../src/core/wire/keyword.js";
import { SArray } from "../../src/core/wire/s-array.js";
import { TokenIndex } from "../../src/core/wire/token-index.js";
import { holds } from "../support/properties.js";
import { coded } from "../support/thrown.js";

type Item = { text: string; value: number } | List;
type List = { tag: string; isClosed: boolean; items: Item[] };

function naiveNumber(text: string) {
  const value = /^[-+.\deE]+$/.test(text) ? Number(text) + 0 : NaN;
  return Number.isFinite(value) ? value : NaN;
}

/** The obvious tokenizer, which builds a tree of substrings. */
function naiveTree(message: string) {
  const open: List[] = [{ tag: "", isClosed: true, items: [] }];
  let strayClosers = 0;
  let previous = "";
  for (const [token] of message.matchAll(/[()]|[^\0- ()]+/g)) {
    const list = open.at(-1)!;
    if (token === "(") list.items.push(open[open.push({ tag: "", isClosed: false, items: [] }) - 1]!);
    else if (token === ")" && open.length === 1) strayClosers++;
    else if (token === ")") open.pop()!.isClosed = true;
    else if (previous === "(") list.tag = token;
    else list.items.push({ text: token, value: naiveNumber(token) });
    previous = token;
  }
  return { items: open[0]!.items, strayClosers, unclosedLists: open.length - 1 };
}

function itemsOf(list: SArray): Item[] {
  const lists = list.lists();
  return Array.from({ length: list.length }, (_, k) => {
    const text = list.text(k + 1);
    expect(list.word(k + 1)).toBe(text);
    if (text !== "") return { text, value: list.number(k + 1) };
    const inner = lists.shift()!;
    expect(inner.is(new Keyword(inner.tag)) || /[^!-~]/.test(inner.tag)).toBe(true);
    return { tag: inner.tag, isClosed: inner.isClosed, items: itemsOf(inner) };
  });
}

describe("the tokenizer", () => {
  // One index for all cases, so that anything left over from an earlier message shows.
  const index = new TokenIndex();

  it("agrees with a naive one on any text", () => {
    const pieces = [..."(()) \t\n\0-.e+0123456789!'*é⚽", "pol", "rlowerarm", "rlowerarn", "nan", "e-08", "-0.00"];
    holds(
      fc.property(fc.string({ unit: fc.constantFrom(...pieces), maxLength: 120, size: "max" }), (message) => {
        const items = itemsOf(SArray.from(Buffer.from(message), index));
        const { strayClosers, unclosedLists } = index;
        expect({ items, strayClosers, unclosedLists }).toEqual(naiveTree(message));
      }),
      1500,
    );
  });

  it("reads every decimal to the same bits as Number", () => {
    const decimal = fc.stringMatching(/^-?0?[0-9]{1,11}(\.[0-9]{0,12})?(e[-+][0-3][0-9])?$/);
    const small = fc.stringMatching(/^-?(0\.0{0,4}[0-9]{1,9}|[0-9]\.[0-9]{1,7}e-[0-2][0-9]|[0-9]{1,3}\.[0-9]{2})$/);
    holds(
      fc.property(fc.oneof(decimal, small), fc.constantFrom(")", " ", "\t", "(", ""), (text, after) =>
        Object.is(SArray.from(`(a ${text}${after}`, index).firstList()!.number(1), Number(text) + 0),
      ),
      5000,
    );
  });

  it("reads a two-decimal number, and each one-byte change to it, as the naive one does", () => {
    for (const text of ["7.19", "-7.19", "90.05", "-90.05"]) {
      for (let change = 0; change < 128 * text.length; change++) {
        const at = change >> 7;
        const message = `(a ${text.slice(0, at)}${String.fromCharCode(change & 127)}${text.slice(at + 1)})`;
        expect(itemsOf(SArray.from(message, index))).toEqual(naiveTree(message).items);
      }
    }
  });

  it.each(["nan", "-nan", "inf", "-inf", "Infinity", "1e999", "0x10", "1,5", "1.2.3", "--1", "-", ".", "1e", "12a"])(
    "does not read %s as a number",
    (text) => expect(SArray.from(`(a ${text})`).firstList()!.number(1)).toBeNaN(),
  );

  it("keeps words apart that overflow the cache and share their first bytes", () => {
    const words = Array.from({ length: 3000 }, (_, k) => (k % 2 ? `team${k}` : k.toString(36)));
    const message = words.map((word) => `(${word})`).join("");
    for (let round = 0; round < 2; round++) {
      expect(Array.from(SArray.from(message, index).lists(), ({ tag }) => tag)).toEqual(words);
    }
  });

  it("takes 64 levels and 16 MiB, and no more", () => {
    expect(SArray.from("(".repeat(64)).index.unclosedLists).toBe(64);
    expect(() => SArray.from("(".repeat(65))).toThrow(coded("NESTING_TOO_DEEP", "64"));
    expect(SArray.from(Buffer.alloc(2 ** 24, " ")).length).toBe(0);
    expect(() => SArray.from(Buffer.alloc(2 ** 24 + 1))).toThrow(coded("FRAME_TOO_LARGE"));
  });
});

describe("SArray", () => {
  const joint = SArray.from("(HJ (n hj1) loose (ax 12.50))").firstList()!;

  it("finds inner lists by tag", () => {
    expect(joint.find("ax")?.number(1)).toBe(12.5);
    expect(joint.find(new Keyword("n"))?.word(1)).toBe("hj1");
    expect([joint.find("a"), joint.find("loose")]).toEqual([undefined, undefined]);
    expect(joint.firstAtom()).toBe("loose");
  });

  it("gives nothing for a place that holds no atom", () => {
    expect([0, 1, 4].flatMap((at) => [joint.number(at), joint.text(at)])).toEqual([NaN, "", NaN, "", NaN, ""]);
  });

  it("tells long tags apart by their last byte", () => {
    expect(SArray.from("(rlowerarn)").firstList()!.is(new Keyword("rlowerarm"))).toBe(false);
  });
});
