// Plays a recording back. A recording maps `stdout`, `stderr`, `status`, `project/PATH` and `scratch/PATH` to their text.
import { posix } from "node:path";

const quoted = (text) => `'${text.replaceAll("'", `'\\''`)}'`;

/** A script that does what the tool did. It is for sh, which starts fifty times as fast as Node. */
export function scriptOf(recording, project) {
  const word = (text) =>
    text.replaceAll("/home/ci/shop", project).split("/home/ci/scratch").map(quoted).join('"$scratch"');
  const pathOf = (name) => name.replace(/^project/, "/home/ci/shop").replace(/^scratch/, "/home/ci/scratch");
  const { status = "0", ...written } = recording;
  const files = Object.keys(written).filter((name) => name.includes("/"));
  const folders = new Set(files.map((name) => word(posix.dirname(pathOf(name)))));
  const targetOf = (name) => ({ stdout: "", stderr: ">&2" })[name] ?? `>${word(pathOf(name))}`;
  return [
    // A runner may ask for a stack before it stops the tool.
    "trap '' QUIT USR1 USR2",
    // The folder in which whyfail expects the events of its probe.
    'for scratch in "$TMPDIR"/whyfail-*; do break; done',
    ...(folders.size > 0 ? [`mkdir -p ${[...folders].join(" ")}`] : []),
    ...Object.entries(written).map(([name, text]) => `printf %s ${word(text)} ${targetOf(name)}`),
    status.trim() === "hangs" ? "exec sleep 3600" : `exit ${Number(status)}`,
  ].join("\n");
}
