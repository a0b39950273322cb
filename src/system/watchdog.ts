import { spawn } from "node:child_process";

// Reads the group's ID, and then waits for a second line. The pipe closes without that line only if whyfail has died.
const SCRIPT = 'read -r group && [ -n "$group" ] && { read -r _ || kill -s KILL -- "-$group"; }';

export interface Watchdog {
  watch(group: number): void;
  release(): void;
}

/**
 * Starts a process that kills the build if whyfail dies. The build has its own process group, which a SIGKILL to
 * whyfail's group does not reach.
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
