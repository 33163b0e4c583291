import { messageOf } from "../../../core/errors/pitchsight-error.js";
import { api } from "./api.js";
import { byId, fill } from "./dom.js";

/** Puts a frame's test on the clipboard, and shows it. */
export async function copyAsTest(index: number): Promise<void> {
  let [source, status] = ["", "Copied. Save it as a .test.ts file and run vitest."];
  try {
    source = await api.test(index);
    await navigator.clipboard.writeText(source);
  } catch (error) {
    status = source ? "The browser refused the clipboard. Copy the text below." : `No test: ${messageOf(error)}`;
  }
  fill(byId("test-status"), [status]);
  byId("test-source").textContent = source;
  byId<HTMLDialogElement>("test-dialog").showModal();
}
