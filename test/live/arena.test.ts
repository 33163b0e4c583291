import { itHasPhysicsAndReferee, itIsAnArena } from "../arena/checks.js";
import { itOutlastsItsServer } from "../arena/installed-checks.js";

const options = { engine: "installed", trustedNetwork: true } as const;

itIsAnArena(options);
itHasPhysicsAndReferee(options);
itOutlastsItsServer(options, "rcssserver3d");
