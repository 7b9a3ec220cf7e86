// The engine throws its faults, and everything else throws errors. Both have a message.

import type { Fault } from "../../generated/engine";

export function messageOf(error: unknown): string {
  return (error as Error | Fault | undefined)?.message ?? String(error);
}

/** The result, or nothing if there was a fault. */
export function attempt<Result>(task: () => Result): Result | undefined {
  try {
    return task();
  } catch {
    return undefined;
  }
}
