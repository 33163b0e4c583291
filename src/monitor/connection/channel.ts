/** What a {@link Channel} reports. */
export interface ChannelListener {
  /** The TCP connection is made. */
  onConnect(): void;
  onFrame(frame: Uint8Array): void;
  /** Frames were lost at this point of the stream, or may have been. */
  onLoss(): void;
  /** Called once, when the connection ends by any cause but {@link Channel.close}. */
  onEnd(cause: Error): void;
}

/** The socket to a monitor port, with all that its server needs from a reader. */
export interface Channel {
  /** For a server that never stands still for long: why it may send no frame at all. */
  readonly causeOfSilence?: string;
  send(command: string): void;
  /** Called after each frame, with whether a full frame is wanted. */
  afterFrame?(frame: { readonly isFull: boolean; readonly needsFullFrame: boolean }): void;
  /** Ends the connection in an orderly way. */
  close(): Promise<void>;
}
