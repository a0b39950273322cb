// Gives Vite a plugin, because `--reporter` would replace the user's reporters, and a second `--config` is an error.
const { readFileSync, realpathSync } = require("node:fs");
const nodeModule = require("node:module");
const { join } = require("node:path");
const { pathToFileURL } = require("node:url");
const session = require("../session.cjs");
const { isViteOfVitest, withPlugin } = require("./hooks.cjs");

module.exports = () => {
  const script = realpathSync(process.argv[1]);
  const isProgram = /[\\/]vitest[\\/](?:vitest\.mjs|dist[\\/]cli\.js)$/.test(script);
  const launch = () => {
    session.leaveEnvironment();
    session.output = session.launch({ takesArgs: !isProgram && readFileSync(script, "utf8").includes("parseCLI") });
  };
  // A script may start Vitest through its API any number of times, or never.
  if (isProgram) launch();
  else session.onStart = launch;
  if (!nodeModule.registerHooks) return nodeModule.register?.(pathToFileURL(join(__dirname, "hooks.cjs")));
  nodeModule.registerHooks({
    resolve: (specifier, context, next) =>
      isViteOfVitest(specifier, context) ? withPlugin(next(specifier, context)) : next(specifier, context),
  });
};
