/** whyfail could not do its job, for a reason that the user can act on. */
export class WhyfailError extends Error {
  override readonly name = "WhyfailError";
  readonly hint: string;

  constructor(message: string, hint: string, options?: ErrorOptions) {
    super(message, options);
    this.hint = hint;
  }
}

/** The build was never started, as when its program is missing. */
export class NotStarted extends WhyfailError {}

export function errorCode(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}

/** An error's message, without the absolute path that Node adds to a file system error. */
export function describeError(error: unknown): string {
  const message = error instanceof Error ? error.message : String(error);
  return /^E[A-Z]+: ([^,]+),/.exec(message)?.[1] ?? message;
}
