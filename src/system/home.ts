import { homedir } from "node:os";

/** Empty for a user who has none, as in a container that runs under a bare user ID. Node throws then. */
export function homeFolder(): string {
  try {
    return homedir();
  } catch {
    return "";
  }
}
