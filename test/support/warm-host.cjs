// Runs the built command again and again in one process, each time with new module state. See warm.js.
const { existsSync, readFileSync } = require("node:fs");
const { createRequire, wrap } = require("node:module");
const { dirname, join } = require("node:path");
const { Script } = require("node:vm");

const [node, , bin, endMark] = process.argv;
const filename = join(dirname(bin), "cli.cjs");
const bytecode = join(dirname(bin), `cli-${process.version}-${process.arch}.bytecode`);
const cachedData = existsSync(bytecode) ? readFileSync(bytecode) : undefined;
const main = new Script(wrap(readFileSync(filename, "utf8")), { filename, cachedData }).runInThisContext();

process.on("message", ({ args, cwd, env }) => {
  for (const name of Object.keys(process.env)) delete process.env[name];
  Object.assign(process.env, env);
  process.chdir(cwd);
  process.argv = [node, bin, ...args];
  const began = performance.now();
  process.uptime = () => (performance.now() - began) / 1000;
  // The command is over when a process of its own would exit: once nothing is left to wait for.
  process.channel.unref();
  process.once("beforeExit", () => {
    const status = process.exitCode ?? 0;
    process.exitCode = 0;
    process.channel?.ref();
    for (const stream of [process.stdout, process.stderr]) stream.write(`${endMark}${String(status).padStart(3)}`);
  });
  main({}, createRequire(filename), {}, filename, dirname(filename));
});
