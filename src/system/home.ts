import { homedir } from "node:os";

/** Empty if the user has no home folder, as in a container that runs under a bare user ID. Node throws in that case. */
export function homeFolder(): string {
  try {
    return homedir();
  } catch {
    return "";
  }
}
