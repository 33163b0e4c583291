import { type Command, InvalidArgumentError, Option } from "commander";
import { DIALECTS, ROBOT_TYPES } from "../../servers/index.js";
import type { RecordedAgent } from "../../recording/identify-agent.js";
import { Field, type FieldDimensions } from "../../servers/field.js";
import type { RobotType } from "../../core/soccer/robot.js";
import { type Side, sideSchema, unumSchema } from "../../core/soccer/side.js";
import { numberFlag } from "./flags.js";

/** What a plain log does not say about its agent. */
export interface AgentFlags {
  team?: string;
  type?: RobotType;
  side?: Side;
  unum?: number;
  field?: Partial<FieldDimensions>;
  sentPose?: boolean;
}

/** Adds the flags of {@link AgentFlags}. */
export function withAgentFlags(command: Command): Command {
  return command
    .option("--team <name>", "the agent's team, if the file does not tell it")
    .option("--type <type>", "its robot type, likewise: 0 to 4, T1 or K1", robotTypeFlag)
    .addOption(new Option("--side <side>", "its side, likewise").choices(sideSchema.options))
    .option("--unum <n>", "its number, likewise", numberFlag(unumSchema))
    .option(
      "--field <sizes>",
      "the field's sizes in metres, such as 21x14,penaltyAreaWidth=3.9,ringRadius=1.8",
      fieldSizes,
    )
    .option("--sent-pose", "use the pose that the MuJoCo server sends, even if the agent did not")
    .option("--no-sent-pose", "do without that pose");
}

/** What the flags say of a recording's agent. */
export function givenAgent({ team, type, side, unum, field, sentPose }: AgentFlags): Partial<RecordedAgent> {
  return { teamName: team, robotType: type, side, unum, field, sentPose };
}

/** Reads `0` to `4`, `T1` or `K1`. */
export function robotTypeFlag(text: string): RobotType {
  const type = ROBOT_TYPES.find((each) => String(each) === text.trim().toUpperCase());
  if (type === undefined) throw new InvalidArgumentError(`Use one of ${ROBOT_TYPES.join(", ")}.`);
  return type;
}

/** Reads `LENGTHxWIDTH` and `NAME=METRES` items, and adds them to those of an `earlier` flag. */
function fieldSizes(text: string, earlier: Partial<FieldDimensions> = {}): Partial<FieldDimensions> {
  const names = [
    ...new Set(Object.values(DIALECTS).flatMap(({ name }) => Object.keys(Field.from({}, name).dimensions))),
  ];
  const items = text.replace(/([\d.]+)\s*[x×]\s*([\d.]+)/i, "length=$1,width=$2").split(",");
  const sizes = items.map((item) => {
    const [, name = "", metres] = /^\s*(\w+)\s*=\s*(\d*\.?\d+)\s*$/.exec(item) ?? [];
    if (names.includes(name)) return [name, Number(metres)] as const;
    throw new InvalidArgumentError(
      `Write LENGTHxWIDTH, NAME=METRES or several with commas, such as 21x14,ringRadius=1.8. The names are ${names.join(", ")}.`,
    );
  });
  return { ...earlier, ...Object.fromEntries(sizes) };
}
