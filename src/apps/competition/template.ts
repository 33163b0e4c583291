/** The example team's module, without `.ts`, and the folder of its parts. */
export const TEAM = "soccer-team";
/** The tools of a project, in the versions that this package is tested with. */
const TOOLS = ["@types/node", "tsx", "typescript", "vitest"];
const LONGEST_NAME = 32;

/** What is read of this package's package.json. */
export interface Manifest {
  readonly files: readonly string[];
  readonly engines: object;
  readonly dependencies: Record<string, string>;
  readonly devDependencies: Record<string, string>;
}

const json = (value: object): string => `${JSON.stringify(value, null, 2)}\n`;

/** A new project's files besides the team, by name. `tarball` is this package's, from the project. */
export function projectFiles(folderName: string, own: Manifest, tarball: string): Record<string, string> {
  // One word to a shell, npm and the servers.
  const words = folderName
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .match(/[A-Za-z0-9]+/g) ?? ["Team"];
  const name = words.join("-").slice(0, LONGEST_NAME);
  const versions = { ...own.dependencies, ...own.devDependencies };
  return {
    "package.json": json({
      name: name.toLowerCase(),
      private: true,
      type: "module",
      engines: own.engines,
      scripts: {
        start: `tsx ${TEAM}.ts --server mujoco --team ${name}`,
        test: "vitest run",
        check: "tsc",
        play: `pitchsight match ${TEAM}.ts`,
        pack: `pitchsight pack ${TEAM}.ts --server mujoco --team ${name} --out hand-in`,
      },
      dependencies: { pitchsight: `file:${tarball}` },
      devDependencies: Object.fromEntries(TOOLS.map((tool) => [tool, versions[tool]])),
    }),
    "tsconfig.json": json({
      compilerOptions: {
        ...{ target: "es2023", module: "nodenext", types: ["node"] },
        ...{ strict: true, skipLibCheck: true, noEmit: true },
      },
    }),
    "vitest.config.js": "// Without this file, Vitest would take that of a folder above.\nexport default {};\n",
    ".gitignore": "node_modules/\n/hand-in/\n/games/\n/.venv/\nconsole.log\n",
    "README.md": `# ${name}

A RoboCup 3D soccer team, built on pitchsight. It starts in \`${TEAM}.ts\`. Run \`npm install\` first.

| Command | Job |
| --- | --- |
| \`npm test\` | Runs the unit tests |
| \`npm run check\` | Checks the types |
| \`npm run play -- --size 3 --seconds 60\` | Plays the team against itself, with no server to install |
| \`npm run play -- OTHER --games 20\` | Says whether it beats another module, or a folder with a \`start.sh\` |
| \`npm start\` | Fields it on a MuJoCo server that runs on this machine |
| \`npm run pack\` | Makes \`hand-in/\`, the folder for a competition |

For SimSpark, add \`--server simspark\` after the \`--\`, or change the scripts in \`package.json\`.

pitchsight is in no registry, so commit \`${tarball}\`. To upgrade, put a newer tarball beside it and
\`npm install\` that. The guides are in \`node_modules/pitchsight/docs/\`: start with \`example-team.md\` and \`matches.md\`.
`,
  };
}
