// Stands where a build tool would, under its name. It runs the real one, and records it for play.js.
import { spawn } from "node:child_process";
import { fstatSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const { STAND_IN, TMPDIR } = process.env;
const { tape, program, path, reports, project } = JSON.parse(STAND_IN);
// The folder in which whyfail expects the events of its probe.
const scratch = readdirSync(TMPDIR).find((name) => name.startsWith("whyfail-"));
const folders = { project, ...(scratch && { scratch: join(TMPDIR, scratch) }) };

// A runner may ask for a stack before it stops the tool.
for (const signal of ["SIGQUIT", "SIGUSR1", "SIGUSR2"]) process.on(signal, () => {});
record();

function record() {
  const before = filesIn("scratch");
  const recording = { stdout: "", stderr: "" };
  // Where whyfail gave both streams one pipe, their order matters.
  const joined = fstatSync(1).ino === fstatSync(2).ino ? ["sh", "-c", 'exec "$@" 2>&1', "sh"] : [];
  const [first, ...args] = [...joined, program, ...process.argv.slice(2)];
  const child = spawn(first, args, { env: { ...process.env, PATH: path } });
  for (const name of ["stdout", "stderr"]) {
    child[name].setEncoding("utf8").on("data", (text) => {
      recording[name] += text;
      process[name].write(text);
    });
  }
  let hangs = false;
  const save = (status) => {
    const written = Object.entries(filesIn("scratch")).filter(([name, text]) => before[name] !== text);
    const all = {
      ...recording,
      ...Object.fromEntries(written),
      ...(reports && filesIn("project", new RegExp(reports))),
    };
    writeFileSync(tape, JSON.stringify({ folders, files: { ...all, status: `${hangs ? "hangs" : status}\n` } }));
    process.exitCode = status;
  };
  process.on("SIGTERM", () => {
    hangs = true;
    save(143);
  });
  child.on("close", (status) => save(status ?? 137));
}

/** Only text, since no runner reads anything else. */
function filesIn(top, pattern = /./) {
  const names = folders[top] ? readdirSync(folders[top], { recursive: true }) : [];
  const files = names
    .filter((name) => pattern.test(name) && statSync(join(folders[top], name), { throwIfNoEntry: false })?.isFile())
    .map((name) => [`${top}/${name}`, readFileSync(join(folders[top], name), "utf8")]);
  return Object.fromEntries(files.filter(([, text]) => !text.includes("\0")));
}
