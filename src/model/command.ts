/** A process to start. No shell reads it, so it is quoted only when it is printed. */
export interface Command {
  argv: string[];
  /** Relative to the project, with `/`. By default the project's folder. */
  cwd?: string;
  /** Added to the user's environment. */
  env?: Record<string, string>;
}
