import { isUsableName } from "./values.js";

/**
 * Sets one joint's value, and returns false if the name is unusable. `joints[name] = value` would make V8 turn the object
 * into a hash table, which costs a sixth of the parse time.
 */
// prettier-ignore
export function storeJoint(joints: Record<string, number | undefined>, name: string, value: number): boolean {
  switch (name) {
    case "hj1": joints.hj1 = value; break;
    case "hj2": joints.hj2 = value; break;
    case "raj1": joints.raj1 = value; break;
    case "raj2": joints.raj2 = value; break;
    case "raj3": joints.raj3 = value; break;
    case "raj4": joints.raj4 = value; break;
    case "laj1": joints.laj1 = value; break;
    case "laj2": joints.laj2 = value; break;
    case "laj3": joints.laj3 = value; break;
    case "laj4": joints.laj4 = value; break;
    case "rlj1": joints.rlj1 = value; break;
    case "rlj2": joints.rlj2 = value; break;
    case "rlj3": joints.rlj3 = value; break;
    case "rlj4": joints.rlj4 = value; break;
    case "rlj5": joints.rlj5 = value; break;
    case "rlj6": joints.rlj6 = value; break;
    case "rlj7": joints.rlj7 = value; break;
    case "llj1": joints.llj1 = value; break;
    case "llj2": joints.llj2 = value; break;
    case "llj3": joints.llj3 = value; break;
    case "llj4": joints.llj4 = value; break;
    case "llj5": joints.llj5 = value; break;
    case "llj6": joints.llj6 = value; break;
    case "llj7": joints.llj7 = value; break;
    case "tj1": joints.tj1 = value; break;
    default:
      if (!isUsableName(name)) return false;
      joints[name] = value;
  }
  return true;
}
