import { checkForeignTeams } from "../match/foreign-checks.js";

// The suite runs only with PITCHSIGHT_TRUSTED_NETWORK.
checkForeignTeams({ server: "simspark", engine: "installed", trustedNetwork: true });
