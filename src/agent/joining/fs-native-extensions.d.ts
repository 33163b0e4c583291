// The package is pinned to 1.5.1, which has no types, because 1.6 crashes Node 20.
declare module "fs-native-extensions" {
  /** Takes the system's exclusive lock on an open file, unless another handle has it. */
  export function tryLock(fd: number): boolean;
}
