import { fileURLToPath } from "node:url";

/** The excerpt of a real match that ships with the package. Its truth lies beside it. */
export const BUNDLED_MATCH = fileURLToPath(new URL("../../../examples/recordings/match.msgs.gz", import.meta.url));
