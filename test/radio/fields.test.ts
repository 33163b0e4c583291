import { join } from "node:path";
import ts from "typescript";
import { expect, it } from "vitest";

it("gives agent.radio the types of the declared fields", () => {
  const file = join(import.meta.dirname, "fields.types.ts");
  const program = ts.createProgram([file], {
    strict: true,
    skipLibCheck: true,
    module: ts.ModuleKind.NodeNext,
    lib: ["lib.es2023.d.ts"],
    types: ["node"],
  });
  const errors = program.getSemanticDiagnostics(program.getSourceFile(file));
  expect(errors.map(({ messageText }) => ts.flattenDiagnosticMessageText(messageText, " "))).toEqual([]);
});
