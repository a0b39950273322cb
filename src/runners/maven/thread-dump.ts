import { dirname, isAbsolute, join } from "node:path";
import type { OutputOf } from "../../model/runner.js";
import { isFile } from "../../system/files.js";

const MOST_JVMS = 8;
const JAVA = /^\s*(\d+) (.*?\bjava)(?: -.*)?$/;

/** The stack of each thread in the test JVMs, or in Maven's own JVM, which runs the tests under `forkCount=0`. */
export async function dumpThreads(pids: number[], outputOf: OutputOf, folder: string): Promise<string[]> {
  const { lines } = await outputOf({ argv: ["ps", "-ww", "-o", "pid=,args=", "-p", pids.join(",")] }, folder);
  // Only JVMs are asked, since jstack sends SIGQUIT, which would end the shell that starts a fork.
  const jvms = lines.filter((line) => JAVA.test(line) && !/^\s*\d+ \S*sh /.test(line));
  const forks = jvms.filter((line) => /surefirebooter|ForkedBooter/.test(line));
  const dumps = await Promise.allSettled(
    (forks.length > 0 ? forks : jvms).slice(0, MOST_JVMS).map((line) => {
      const [, pid = "", java = ""] = JAVA.exec(line) ?? [];
      return outputOf({ argv: [jstackBeside(java), pid] }, folder);
    }),
  );
  return dumps.flatMap((dump) => (dump.status === "fulfilled" ? dump.value.lines.join("\n").split(/\n+(?=")/) : []));
}

/** Java 8 keeps its `java` in `jre/bin`. */
function jstackBeside(java: string): string {
  const beside = isAbsolute(java) ? ["jstack", "../../bin/jstack"].map((path) => join(dirname(java), path)) : [];
  return beside.find(isFile) ?? "jstack";
}
