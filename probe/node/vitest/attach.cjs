// `--reporter` would replace the user's reporters, and a second `--config` is an error. So Vite is handed a plugin.
const { realpathSync } = require("node:fs");
const nodeModule = require("node:module");
const { join } = require("node:path");
const { pathToFileURL } = require("node:url");
const session = require("../session.cjs");
const { isViteOfVitest, withPlugin } = require("./hooks.cjs");

module.exports = () => {
  // Another program may have its name, and start the real one.
  if (!/[\\/]vitest[\\/](?:vitest\.mjs|dist[\\/]cli\.js)$/.test(realpathSync(process.argv[1]))) return;
  session.leaveEnvironment();
  session.output = session.launch();
  if (!nodeModule.registerHooks) return nodeModule.register?.(pathToFileURL(join(__dirname, "hooks.cjs")));
  nodeModule.registerHooks({
    resolve: (specifier, context, next) =>
      isViteOfVitest(specifier, context) ? withPlugin(next(specifier, context)) : next(specifier, context),
  });
};
