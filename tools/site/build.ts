// Builds the API site: typedoc with the options of typedoc.json, and the steps in this folder.
import { Application } from "typedoc";
import { IMPORT_PATHS } from "../import-paths.js";
import { ApiNames } from "./api-names.js";
import { completeComments } from "./comments.js";
import { linkBothWays } from "./cross-links.js";
import { addExamplePages, arrangePages, PageRouter } from "./pages.js";
import { replaceSearch } from "./search.js";
import { sectionsOf } from "./sections.js";

const app = await Application.bootstrap({ entryPoints: IMPORT_PATHS.map(({ source }) => source), router: "pages" });
const project = await app.convert();
if (!project) process.exit(1);
completeComments(project);
app.validate(project);
// TypeScript needs the special overloads first, and a reader the general one.
for (const item of Object.values(project.reflections)) if (item.isDeclaration()) item.signatures?.reverse();

const documents = [...project.documents!];
const examples = addExamplePages(project);
const guides = arrangePages(project, documents, examples);
const sections = guides.flatMap(sectionsOf);
const names = new ApiNames(project);
replaceSearch(app, names, sections, linkBothWays(project, names, sections, examples));

app.renderer.defineRouter("pages", PageRouter);
await app.generateOutputs(project);
if (app.logger.hasErrors() || app.logger.hasWarnings()) process.exitCode = 1;
