/** Metres in the team frame. */
export interface Place {
  readonly x: number;
  readonly y: number;
}
