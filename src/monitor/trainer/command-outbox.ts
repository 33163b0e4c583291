/** A command that moves a robot. */
export interface Move {
  /** Names the robot. */
  readonly robot: string;
  /** Whether the server carries it out as a shift from where the robot was at the start of the cycle. */
  readonly isShift: boolean;
}

/** A command can miss the frame that the server is making, so it has been read once two have followed it. */
const FRAMES_TO_READ = 2;

/**
 * Sends trainer commands, at once but for one case.
 *
 * A shift that the server reads together with an earlier move of the same robot adds up with it, and the robot lands at
 * neither place. So it waits until that move has been read, and a newer move replaces it meanwhile.
 */
export class CommandOutbox {
  readonly #unreadMoves = new Map<string, { framesToWait: number; next?: string }>();

  constructor(private readonly write: (command: string) => void) {}

  /** Whether every command has been sent. */
  get isEmpty(): boolean {
    return [...this.#unreadMoves.values()].every(({ next }) => !next);
  }

  send(command: string, move?: Move): void {
    const unread = move?.isShift && this.#unreadMoves.get(move.robot);
    if (unread) {
      unread.next = command;
      return;
    }
    if (move) this.#unreadMoves.set(move.robot, { framesToWait: FRAMES_TO_READ });
    this.write(command);
  }

  onFrame(): void {
    for (const [robot, move] of [...this.#unreadMoves]) {
      if (--move.framesToWait > 0) continue;
      this.#unreadMoves.delete(robot);
      if (move.next) this.send(move.next, { robot, isShift: true });
    }
  }
}
