/** Fires at Ctrl-C or SIGTERM, so that a command can clean up. A second one ends the process at once. */
export function interruption(): AbortSignal {
  const stop = new AbortController();
  for (const event of ["SIGINT", "SIGTERM"]) process.once(event, () => stop.abort());
  return stop.signal;
}
