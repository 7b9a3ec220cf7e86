// The engine throws its faults as JSON, and everything else throws errors.

export function messageOf(error: unknown): string {
  if (typeof error === "string") return attempt(() => JSON.parse(error).message) ?? error;
  return error instanceof Error ? error.message : String(error);
}

/** The result, or nothing if there was a fault. */
export function attempt<Result>(task: () => Result): Result | undefined {
  try {
    return task();
  } catch {
    return undefined;
  }
}
