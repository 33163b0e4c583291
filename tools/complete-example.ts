// A doc comment's example leaves out its imports, to stay short in an editor's tooltip. The site shows it completed,
// and `npm run check:docs` checks the same text.
import { readFileSync } from "node:fs";
import ts from "typescript";
import { IMPORT_PATHS } from "./import-paths.js";

const parse = (code: string): ts.SourceFile => ts.createSourceFile("example.ts", code, ts.ScriptTarget.Latest, true);

/** Every public name, with the first import path that has it. */
const PUBLIC_NAMES = new Map<string, { path: string; isType: boolean }>();
for (const { path, source } of IMPORT_PATHS) {
  for (const { exportClause, isTypeOnly } of parse(readFileSync(source, "utf8")).statements.filter(
    ts.isExportDeclaration,
  )) {
    for (const item of exportClause && ts.isNamedExports(exportClause) ? exportClause.elements : []) {
      if (!PUBLIC_NAMES.has(item.name.text))
        PUBLIC_NAMES.set(item.name.text, { path, isType: isTypeOnly || item.isTypeOnly });
    }
  }
}

/** The names that the code uses and neither declares nor imports. */
function freeNames(code: string): string[] {
  const used = new Set<string>();
  const declared = new Set<string>();
  const visit = (node: ts.Node): void => {
    if (!ts.isIdentifier(node)) return ts.forEachChild(node, visit);
    const { parent } = node;
    if ((parent as ts.NamedDeclaration).name !== node || ts.isShorthandPropertyAssignment(parent)) used.add(node.text);
    else if (!ts.isPropertyAccessExpression(parent) && !ts.isObjectLiteralElement(parent)) declared.add(node.text);
  };
  visit(parse(code));
  return [...used].filter((name) => !declared.has(name)).sort();
}

/** The import lines that an example lacks. */
export function missingImports(code: string): string[] {
  const names = freeNames(code);
  return IMPORT_PATHS.flatMap(({ path }) => {
    const items = names
      .filter((name) => PUBLIC_NAMES.get(name)?.path === path)
      .map((name) => (PUBLIC_NAMES.get(name)!.isType ? `type ${name}` : name));
    return items.length > 0 ? [`import { ${items.join(", ")} } from "${path}";`] : [];
  });
}
