/** JSON as indented rows, with numbers rounded to 4 decimals. An object with nothing nested stays on one row. */
export function jsonRows(value: unknown, indent = "", key = "", comma = ""): string[] {
  if (!isNested(value)) return [indent + key + plain(value) + comma];
  const entries = Object.entries(value);
  const [open, close] = Array.isArray(value) ? "[]" : "{}";
  const keyOf = (name: string): string => (Array.isArray(value) ? "" : `${JSON.stringify(name)}: `);
  if (!entries.some(([, item]) => isNested(item))) {
    return [
      `${indent}${key}${open}${entries.map(([name, item]) => keyOf(name) + plain(item)).join(", ")}${close}${comma}`,
    ];
  }
  return [
    indent + key + open,
    ...entries.flatMap(([name, item], k) =>
      jsonRows(item, `${indent}  `, keyOf(name), k < entries.length - 1 ? "," : ""),
    ),
    indent + close + comma,
  ];
}

/** JSON on one row. Numbers keep six digits however small they are, as a variance may be. */
export function oneRow(value: unknown): string {
  const short = (_: string, item: unknown): unknown =>
    typeof item === "number" && !Number.isInteger(item) ? Number(item.toPrecision(6)) : item;
  return JSON.stringify(value, short, 1).replace(/(,?)\n */g, (_, comma: string) => comma && ", ");
}

function isNested(value: unknown): value is object {
  return typeof value === "object" && value !== null;
}

function plain(value: unknown): string {
  return typeof value === "number" ? String(Math.round(value * 1e4) / 1e4) : JSON.stringify(value);
}
