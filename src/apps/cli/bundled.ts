import { packageFile } from "../../core/package-file.js";

/** The excerpt of a real match that ships with the package. Its truth lies beside it. */
export const BUNDLED_MATCH = packageFile("examples/recordings/match.msgs.gz");
