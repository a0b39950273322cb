import { dirname, join } from "node:path";
import { repositoryRoot, statOf, walkFiles } from "../system/files.js";

const NOT_SOURCE = /^(?:\..*|node_modules|__pycache__|venv|target|build|_build)$/;

/** Whether a file of the repository was written or deleted between two times. If that is unknown, the answer is yes. */
export async function hasChangedBetween(projectRoot: string, from: number | undefined, to: number): Promise<boolean> {
  if (from === undefined) return true;
  const root = repositoryRoot(projectRoot);
  const { ask, gitIn } = await import("../system/git.js");
  const files = await ask(gitIn(root), ["ls-files", "-z", "--cached", "--others", "--exclude-standard"]).then(
    (listed) => listed.split("\0").filter(Boolean),
    () => walkFiles(root, (name) => !NOT_SOURCE.test(name)),
  );
  for (const file of files) {
    // Use ctime, since a copy or a checkout may set mtime back.
    const { ctimeMs = 0 } = statOf(join(root, file)) ?? statOf(dirname(join(root, file))) ?? { ctimeMs: to };
    if (ctimeMs > from && ctimeMs <= to) return true;
  }
  return false;
}
