// `npm run build` writes this file from SERVER_NAMES.
import type { ServerName } from "../core/soccer/server.js";
import type { FieldLayout } from "../core/soccer/field-layout.js";
import { SIMSPARK_LAYOUT } from "./simspark/field.js";
import { MUJOCO_LAYOUT } from "./mujoco/field.js";

export const FIELD_LAYOUTS: Readonly<Record<ServerName, FieldLayout>> = {
  simspark: SIMSPARK_LAYOUT,
  mujoco: MUJOCO_LAYOUT,
};
