import { itHasPhysicsAndReferee, itIsAnArena } from "../arena/checks.js";
import { itOutlastsItsServer } from "../arena/installed-checks.js";

const options = { server: "mujoco", engine: "installed" } as const;

itIsAnArena(options);
itHasPhysicsAndReferee(options);
itOutlastsItsServer(options, "rcssservermj");
