// Builds the API site: typedoc with the options of typedoc.json, and the steps in this folder.
import { Application } from "typedoc";
import { IMPORT_PATHS } from "../import-paths.js";
import { completeComments } from "./comments.js";
import { linkBothWays } from "./cross-links.js";
import { addExamplePages, arrangePages, PageRouter } from "./pages.js";
import { extendSearch } from "./search.js";
import { sectionsOf } from "./sections.js";

const app = await Application.bootstrap({ entryPoints: IMPORT_PATHS.map(({ source }) => source), router: "pages" });
const project = await app.convert();
if (!project) process.exit(1);
completeComments(project);
app.validate(project);

const guides = [...project.documents!];
const examples = addExamplePages(project);
arrangePages(project, guides, examples);
const sections = guides.flatMap(sectionsOf);
extendSearch(app, sections);
linkBothWays(project, sections, examples);

app.renderer.defineRouter("pages", PageRouter);
await app.generateOutputs(project);
if (app.logger.hasErrors() || app.logger.hasWarnings()) process.exitCode = 1;
