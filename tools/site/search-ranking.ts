/** A declaration, a section of a guide or an example, as the search knows it. */
export interface SearchEntry {
  title: string;
  /** The page or declaration that holds it, if any. */
  parent?: string;
  address: string;
  /** typedoc's number for its icon. */
  icon: number;
  /** What code calls a declaration, such as `ball`, `WorldModel.ball` and `world.ball`. Empty for a guide. */
  spellings: string[];
  /** How often the guides name it. */
  mentions: number;
  text: string;
}

/** Case, hyphens within words, quotes and the syntax of a call make no difference. */
const plain = (text: string): string =>
  text
    .toLowerCase()
    .replace(/[`"*]|\?(?=\.)/g, "")
    .replace(/\s+|(?<=\w)-(?=\w)/g, " ");

function scoreOf({ title, parent = "", spellings, mentions, text }: SearchEntry, query: string): number {
  const fame = Math.log1p(mentions);
  if (spellings.some((spelling) => plain(spelling) === query)) return 100 + 5 * fame + (parent ? 0 : 20);
  const [heading, body] = [plain(title), plain([parent, ...spellings, text].join(" "))];
  const words = query.split(" ");
  if (!words.every((word) => heading.includes(word) || body.includes(word))) return 0;
  const inHeading = heading.includes(query)
    ? 30 + (30 * query.length) / heading.length
    : (10 * words.filter((word) => heading.includes(word)).length) / words.length;
  const inBody = 1 + 8 * Math.log1p(body.split(query).length - 1);
  // A guide explains what a doc comment only mentions, and a whole guide more than one of its sections.
  const weight = spellings.length > 0 ? 1 : parent ? 1.5 : 2;
  return weight * (inHeading + inBody) + fame;
}

/** The entries that have every word of the query, best first: exact names, then headings, then text. Ties keep their order. */
export function rank(entries: readonly SearchEntry[], typed: string): SearchEntry[] {
  const query = plain(typed)
    .trim()
    .replace(/^(await|new) (?=\S+\()|(?<=\w)\(.*/g, "");
  return entries
    .map((entry) => ({ entry, score: query ? scoreOf(entry, query) : 0 }))
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score)
    .map(({ entry }) => entry);
}
