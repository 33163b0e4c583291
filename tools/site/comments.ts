import { type ProjectReflection, Reflection } from "typedoc";
import { missingImports } from "../complete-example.js";
import { ApiNames } from "./api-names.js";

/** Gives the doc comments' examples what they need to run as copied, and resolves links across import paths. */
export function completeComments(project: ProjectReflection): void {
  const names = new ApiNames(project);
  for (const { comment } of Object.values(project.reflections)) {
    for (const part of comment ? [...comment.summary, ...comment.blockTags.flatMap(({ content }) => content)] : []) {
      if (part.kind === "code" && part.text.startsWith("```ts\n")) part.text = completeBlock(part.text);
      // typedoc looks for a name that the file does not import only in the comment's own import path.
      if (part.kind === "inline-tag" && !(part.target instanceof Reflection))
        part.target = names.resolve(part.text) ?? part.target;
    }
  }
}

function completeBlock(block: string): string {
  const code = block.slice("```ts\n".length, -"```".length);
  const imports = missingImports(code);
  const gap = imports.length > 0 && !code.startsWith("import ") ? [""] : [];
  return ["```ts", ...imports, ...gap, code + "```"].join("\n");
}
