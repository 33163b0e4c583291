import type { BasePlugin } from "../agent/base-agent.js";
import type { WorldInput } from "../world/world-input.js";
import { formatAnswer, ownersOf, type RadioNote } from "./answer-line.js";
import { formatHeader } from "./header.js";
import { LogWriter } from "./log-writer.js";

/** Creates the file, and gives the plugin that writes every message and answer to it. `discard` deletes it again. */
export async function openRecorder(path: string): Promise<{ plugin: BasePlugin; discard(): Promise<void> }> {
  const writer = await LogWriter.create(path);
  const plugin: BasePlugin = ({ server, teamName, robotType, unum, field, world, radio, driver }) => {
    const hasGivenSecret = radio?.hasGivenSecret || undefined;
    const sentPose = world.sentPose ? undefined : false;
    writer.writeLine(
      formatHeader({ server, teamName, robotType, unum, field: field.dimensions, sentPose, hasGivenSecret }),
    );
    const inputs: WorldInput[] = [];
    let ownSettingsAt: number | undefined;
    world.onInput((input) => {
      if (input.kind === "settings" && driver.runner.isHanded) ownSettingsAt ??= inputs.length;
      inputs.push(input);
    });
    const notes: RadioNote[] = [];
    if (radio) radio.onNote = (note) => notes.push(note);
    let hasRadioFields: boolean | undefined;
    let messages = 0;
    return {
      name: "recorder",
      wantsDebug: true,
      onArrival({ message }) {
        messages++;
        writer.writeLine(message);
      },
      beforeAnswer: () => (hasRadioFields = radio?.hasSetFields),
      onAnswer(answer) {
        const recorded = {
          ...answer,
          owners: ownersOf(answer.commands),
          inputs: inputs.splice(0),
          radio: notes.splice(0),
          hasRadioFields,
          ownSettingsAt,
        };
        ownSettingsAt = undefined;
        writer.writeLine(formatAnswer(recorded, messages - 1 - answer.index));
      },
      close: () => writer.close(),
    };
  };
  return { plugin, discard: () => writer.discard() };
}
