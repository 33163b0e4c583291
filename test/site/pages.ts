import { readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { inflateSync } from "node:zlib";
import { filesIn, ROOT } from "../../tools/files.js";

/** What `npm run docs` built. */
export const SITE = join(ROOT, "site");

/** The HTML of each page, by its address within the site. */
export const PAGES = new Map(
  filesIn("site", ".html").map((file) => [relative(SITE, file), readFileSync(file, "utf8")]),
);

export const pagesIn = (...folders: string[]) =>
  [...PAGES.keys()].filter((page) => folders.includes(page.split("/")[0]!));

/** A page without the header, the sidebars and the breadcrumbs. */
export const contentOf = (page: string) =>
  /<div class="col-content">([^]*)<div class="col-sidebar">/
    .exec(PAGES.get(page)!)![1]!
    .replace(/<ul class="tsd-breadcrumb"[^]*?<\/ul>/, "");

const ENTITIES: Record<string, string> = { lt: "<", gt: ">", quot: '"', amp: "&", "#39": "'" };

export const textOf = (html: string) =>
  html
    .replaceAll("<br/>", "\n")
    .replace(/<[^>]*>/g, "")
    .replace(/&(lt|gt|quot|amp|#39);/g, (_, name) => ENTITIES[name]!);

/** The TypeScript blocks of a page, as their Copy buttons give them. */
export const codeOf = (page: string) =>
  [...contentOf(page).matchAll(/<pre><code class="ts">([^]*?)<\/code>/g)].map(([, html]) => textOf(html!));

/** Where the links and images of some HTML lead, as addresses within the site. Links to other sites are left out. */
export const linksIn = (html: string, page: string) =>
  [...html.matchAll(/<[a-z]+ [^>]*?\b(?:href|src)="([^"]*)"/g)]
    .map(([, link]) => new URL(textOf(link!), `site:/${page}`))
    .filter(({ protocol }) => protocol === "site:")
    .map(({ pathname, hash }) => decodeURIComponent(pathname.slice(1) + hash));

const assetOf = (name: string) => readFileSync(join(SITE, `assets/${name}.js`), "utf8");

/** The JSON from which the browser builds the sidebar. */
export const NAVIGATION = inflateSync(Buffer.from(assetOf("navigation").split('"')[1]!, "base64")).toString();
/** The search's script, with its entries. */
export const SEARCH = assetOf("search");
