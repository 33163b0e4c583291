import { START_SCRIPT } from "../../../arena/match/settings.js";
import { LOOPBACK } from "../../../core/wire/listen.js";
import { PROGRAMS } from "../hand-in/entry.js";

const { runtime, squad } = PROGRAMS;
const OPENING = `cd "$(dirname "$(readlink -f -- "$0")")" || exit
[ -x ${runtime} ] || chmod +x ${runtime} # An archive can lose the right to execute.
unset NODE_OPTIONS`;

/** The squad stays in the caller's process group, which `match` kills, and holds none of the caller's pipes. */
const start = (what: string, lineUp: string, port: number): string => `#!/bin/sh
# Starts ${what}, and returns. Arguments: HOST [PORT]
${OPENING}
reply=$({ exec ./${runtime} ${squad} start ${lineUp} "\${1:-${LOOPBACK}}" "\${2:-${port}}" </dev/null 2>&1 & } | head -n 1)
case $reply in
  Started*) printf '%s\\n' "$reply" ;;
  *) printf '%s\\n' "$reply" >&2; exit 1 ;;
esac
`;

/** The league's scripts, by name. `port` is the server's usual one. */
export function scripts(port: number): Record<string, string> {
  return {
    [START_SCRIPT]: start("the team", "team", port),
    "start_penalty_kicker.sh": start("a shoot-out's kicker", "kicker", port),
    "start_penalty_goalie.sh": start("a shoot-out's keeper", "goalie", port),
    "kill.sh": `#!/bin/sh
# Ends all that was started from this folder, and returns when the players have left the server.
${OPENING}
exec ./${runtime} ${squad} kill
`,
  };
}
