// Starting Node and loading the bundle is most of what a test of the command costs. So a process that has run one
// command is kept for the next. Commands that run at once each have their own.
import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { fileURLToPath } from "node:url";

const HOST = fileURLToPath(new URL("warm-host.cjs", import.meta.url));
/** It ends each stream's part, and three characters for the exit status follow it. */
const END_MARK = randomUUID();
const END_LENGTH = END_MARK.length + 3;
const idle = new Set();

/** Gives `status`, `signal`, `stdout` and `stderr`, as a process of its own would. */
export async function runWarm(bin, request) {
  const [host = startHost(bin)] = idle;
  idle.delete(host);
  setKeepsAlive(host, true);
  const ended = Promise.all([host.stdout, host.stderr].map(readPart));
  host.send(request);
  const [stdout, stderr] = await ended;
  // Without its mark, the command has ended the process.
  const [status, signal] = stdout.status === undefined ? await host.exited : [stdout.status, null];
  if (stdout.status !== undefined) idle.add(setKeepsAlive(host, false));
  return { status, signal, stdout: stdout.text, stderr: stderr.text };
}

function startHost(bin) {
  const host = spawn(process.execPath, [HOST, bin, END_MARK], { env: {}, stdio: ["ignore", "pipe", "pipe", "ipc"] });
  host.exited = new Promise((done) => host.once("exit", (...ending) => done(ending))).finally(() => idle.delete(host));
  return host;
}

/** An idle host must not hold this process up. It ends when this one does. */
function setKeepsAlive(host, keepsAlive) {
  for (const handle of [host, host.stdout, host.stderr, host.channel]) handle[keepsAlive ? "ref" : "unref"]();
  return host;
}

function readPart(stream) {
  return new Promise((done) => {
    const chunks = [];
    let tail = "";
    const finish = (status) => {
      stream.off("data", add).off("end", finish);
      const bytes = Buffer.concat(chunks);
      done({ status, text: String(status === undefined ? bytes : bytes.subarray(0, -END_LENGTH)) });
    };
    const add = (bytes) => {
      chunks.push(bytes);
      tail = (tail + bytes.subarray(-END_LENGTH).toString("latin1")).slice(-END_LENGTH);
      if (tail.length === END_LENGTH && tail.startsWith(END_MARK)) finish(Number(tail.slice(-3)));
    };
    stream.on("data", add).on("end", finish);
  });
}
