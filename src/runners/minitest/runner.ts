import escapeStringRegexp from "escape-string-regexp";
import type { Runner } from "../../model/runner.js";
import { fileArgument, inBundle, launcherLength, safePath, selectingProject } from "../../readers/listing/commands.js";
import { unique } from "../../text/order.js";
import { minitestConsole } from "./console.js";

const TEST_FILE = /(?:_test|(?:^|\/)test_\w+)\.rb$/;

/** Rake and Ruby start other frameworks too, so those commands count only once Minitest has printed. */
export const minitest: Runner = {
  name: "minitest",
  wording: { tool: "Minitest" },
  claims({ argv }) {
    const args = (program: RegExp): string[] => argv.slice(launcherLength(argv, program) || argv.length);
    return args(/^(?:rails|rake)$/)[0] === "test" || args(/^ruby$/).some((word) => TEST_FILE.test(word));
  },
  console: minitestConsole,
  open: (projectRoot) =>
    selectingProject(inBundle(projectRoot, "rake", "test"), (tests, own, seed) => {
      const files = tests.map((test) => fileArgument(test, own) ?? safePath(test.selector?.[0]));
      const [file, another] = unique(files);
      if (!file || another || files.includes(undefined)) return undefined;
      const names = tests.map(({ testClass, name }) => `${testClass}#${name}`);
      const filter = names.length === 1 ? names[0] : `/^(?:${names.map(escapeStringRegexp).join("|")})$/`;
      const options = [`--name=${filter}`, ...(seed === undefined ? [] : [`--seed=${seed}`])];
      return [...launcherOf(own.argv, tests[0]?.selector?.[1] === "rails"), file, ...options];
    }),
};

/** Rake would pass the name through a shell, so Ruby is started with the load path that Rake usually gives. */
function launcherOf(argv: string[], isRails: boolean): string[] {
  const rails = launcherLength(argv, /^rails$/);
  if (rails > 0 || isRails) return rails > 0 ? argv.slice(0, rails + 1) : ["bin/rails", "test"];
  const rake = launcherLength(argv, /^rake$/);
  if (rake > 0) return [...argv.slice(0, rake - 1), "ruby", "-Ilib", "-Itest"];
  return argv.slice(
    0,
    argv.findIndex((word) => TEST_FILE.test(word)),
  );
}
