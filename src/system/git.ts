import { execFile } from "node:child_process";
import { devNull } from "node:os";

export interface GitCall {
  env?: Record<string, string>;
  input?: Buffer | string;
}

/** Runs Git and gives its output, or throws Git's error message. */
export type Git = (args: string[], call?: GitCall) => Promise<Buffer>;

/**
 * Git sets these for its hooks. If they were inherited, every command would work on the user's index:
 * https://git-scm.com/docs/githooks
 */
const GIT_LOCATION = [
  "GIT_DIR",
  "GIT_WORK_TREE",
  "GIT_INDEX_FILE",
  "GIT_COMMON_DIR",
  "GIT_OBJECT_DIRECTORY",
  "GIT_ALTERNATE_OBJECT_DIRECTORIES",
  "GIT_PREFIX",
];

// Run no hooks, start no daemon, and write no shared index beside the user's own.
const CONFIG = [`core.hooksPath=${devNull}`, "core.fsmonitor=false", "core.splitIndex=false", "core.safecrlf=false"];
const OFFLINE = { GIT_NO_LAZY_FETCH: "1", GIT_ALLOW_PROTOCOL: "none", GIT_LFS_SKIP_SMUDGE: "1" };

export function gitIn(cwd: string, signal?: AbortSignal, always: Record<string, string> = {}): Git {
  const inherited = Object.entries(process.env).filter(
    ([name]) => ![...GIT_LOCATION, "GIT_DIFF_OPTS", "WHYFAIL_GITHUB_TOKEN"].includes(name),
  );
  return (args, { env, input } = {}) =>
    new Promise((done, fail) => {
      const options = {
        cwd,
        signal,
        env: { ...Object.fromEntries(inherited), ...OFFLINE, LC_ALL: "C", ...always, ...env },
        encoding: "buffer" as const,
        maxBuffer: 1 << 28,
      };
      const words = [...CONFIG.flatMap((entry) => ["-c", entry]), ...args];
      const child = execFile("git", words, options, (error, stdout, stderr) => {
        const message = /^(?:fatal|error): (.*)/m.exec(String(stderr))?.[1];
        if (error) fail(message ? new Error(message) : error);
        else done(stdout);
      });
      child.stdin?.on("error", () => {}).end(input);
    });
}

/** Git's output, without its last line feed. */
export async function ask(git: Git, args: string[], call?: GitCall): Promise<string> {
  return String(await git(args, call)).replace(/\n$/, "");
}
