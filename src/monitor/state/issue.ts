/**
 * Something that went wrong with one monitor frame.
 *
 * @category Monitor
 */
export interface MonitorIssue {
  /**
   * `invalid`: the frame or one header item could not be read. `misfit`: a diff does not fit the tree.
   * `lost`: frames before this one were dropped, or may have been. `unknown-pose`: a matrix holds junk such as
   * `nan`, or the scene has no ball. `observer`: an observer threw on an earlier state.
   */
  readonly kind: "invalid" | "misfit" | "lost" | "unknown-pose" | "observer";
  /** One printable sentence. */
  readonly message: string;
  /** What an observer threw. */
  readonly cause?: unknown;
}

const MOST_ISSUES = 100;

/** Lists an issue, unless the frame already has a hundred. */
export function report(issues: MonitorIssue[], issue: MonitorIssue): void {
  if (issues.length < MOST_ISSUES) issues.push(Object.freeze(issue));
}
