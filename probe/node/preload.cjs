// Attaches to a test tool when one starts. Node loads this into every process of a command, so it must parse on any
// Node, load nothing else and leave no frame in a stack. The `sourceURL` of these files keeps them out of coverage
// reports.
// biome-ignore-all lint/style/useNodejsImportProtocol: Node 12 does not know the prefix.
const fs = require("fs");
const Module = require("module");

/**
 * The flag that loads this file. The scratch folder is encoded in a path segment that `..` cancels, because Turborepo
 * passes on NODE_OPTIONS but few other variables.
 */
const FLAG = / ?--require "[^"]*\/whyfail-([\w-]+)\/\.\.\/preload\.cjs"/g;
const OLDEST_NODE = 18;
const LARGEST_SCRIPT = 64 * 1024;
const VITEST = /[\\/]vitest(?:\.mjs|[\\/]dist[\\/]cli\.js)?$/;
const JEST = /[\\/]@jest[\\/]core[\\/]build[\\/](?:cli[\\/])?index\.js$/;
const MOCHA = /[\\/]mocha[\\/]lib[\\/]mocha\.c?js$/;

const { env, execArgv } = process;
const folder = (String(env.NODE_OPTIONS).match(FLAG) || []).pop();

attempt(() => {
  if (!folder || Number.parseInt(process.versions.node, 10) < OLDEST_NODE) return;
  if (env.NODE_TEST_CONTEXT || execArgv.includes("--test")) attach("node-test");
  else if (VITEST.test(process.argv[1]) || importsVitest(process.argv[1])) attach("vitest");
  else watchModules();
  // The `node` shim took itself off PATH to find the real one, so put it back for child processes.
  if (env.WHYFAIL_NODE_SHIM && !env.PATH.includes(env.WHYFAIL_NODE_SHIM))
    env.PATH = `${env.WHYFAIL_NODE_SHIM}:${env.PATH}`;
  watchChildren();
});

/** Whatever goes wrong here, the build must go on. */
function attempt(action) {
  try {
    action();
  } catch (_) {}
}

function attach(tool, module) {
  attempt(() => {
    const scratch = Buffer.from(new RegExp(FLAG).exec(folder)[1], "base64url").toString();
    if (require("./session.cjs").prepare(tool, scratch, FLAG)) require(`./${tool}/attach.cjs`)(module);
  });
}

/** Loading an ES module cannot be observed here, so Vitest's API is detected by its import in the main script. */
function importsVitest(script) {
  try {
    const stats = fs.statSync(script);
    return stats.isFile() && stats.size < LARGEST_SCRIPT && fs.readFileSync(script, "latin1").includes("vitest/node");
  } catch (_) {
    return false;
  }
}

/** Sees each module as it enters Node's cache, which also finds a tool that is started through its API. */
function watchModules() {
  const set = (target, path, module, cache) => {
    const tool = typeof path === "string" && ((JEST.test(path) && "jest") || (MOCHA.test(path) && "mocha"));
    if (tool) attach(tool, module);
    return Reflect.set(target, path, module, cache);
  };
  Object.setPrototypeOf(Module._cache, new Proxy(Object.create(null), { set }));
}

/**
 * Removes the probe from two kinds of child: one under the permission model, which may not read this file, and one that
 * a node:test file starts when it is run as `node FILE`.
 */
function watchChildren() {
  // With --pending-deprecation, `binding` prints a warning.
  if (process.binding.name !== "binding") return;
  for (const owner of [process.binding("spawn_sync"), process.binding("process_wrap").Process.prototype]) {
    const { spawn } = owner;
    owner.spawn = function (...all) {
      attempt(() => {
        const { args, envPairs } = all[0];
        const at = envPairs.findIndex((pair) => pair.startsWith("NODE_OPTIONS="));
        const isRestricted = /--(?:experimental-)?permission\b/.test(`${args.join(" ")} ${envPairs[at]}`);
        const isOfTest = !execArgv.includes("--test") && process.moduleLoadList.includes("NativeModule test");
        if (isRestricted || isOfTest) envPairs[at] = envPairs[at].replace(FLAG, "");
      });
      return spawn.apply(this, all);
    };
  }
}
//# sourceURL=node:whyfail/preload
