import { spawn } from "node:child_process";

// It reads the group, and then waits for a second line. The pipe closes without one only if whyfail has died.
const SCRIPT = 'read -r group && [ -n "$group" ] && { read -r _ || kill -s KILL -- "-$group"; }';

export interface Watchdog {
  watch(group: number): void;
  release(): void;
}

/**
 * A build has a process group of its own, which a SIGKILL for the job's group does not reach. This process, outside
 * both, ends the build when whyfail dies.
 */
export function startWatchdog(): Watchdog {
  const shell = spawn("/bin/sh", ["-c", SCRIPT], {
    cwd: "/",
    env: {},
    stdio: ["pipe", "ignore", "ignore"],
    detached: true,
  });
  // Without a shell, the build runs unwatched.
  shell.on("error", () => {});
  shell.stdin?.on("error", () => {});
  return { watch: (group) => shell.stdin?.write(`${group}\n`), release: () => shell.stdin?.end("\n") };
}
