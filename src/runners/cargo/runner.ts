import { join } from "node:path";
import type { Runner } from "../../model/runner.js";
import { isFile } from "../../system/files.js";
import { onlyLists, parseArguments } from "./arguments.js";
import { attach } from "./attach.js";
import { commandFor, parseSelector, suiteCommand, unfiltered } from "./commands.js";
import { cargoConsole } from "./console.js";

export const cargo: Runner = {
  name: "cargo",
  wording: { tool: "cargo test", buildFile: "Cargo.toml", selector: "tests::sums" },
  isProject: (projectRoot) => isFile(join(projectRoot, "Cargo.toml")),
  claims(command) {
    const args = parseArguments(command);
    return args !== undefined && !onlyLists(args);
  },
  attach,
  console: cargoConsole,
  open: (projectRoot) => ({
    command: (target, given) => commandFor(projectRoot, target, given),
    suiteCommand: ({ detail }, given) => suiteCommand(detail.ref ?? detail.test, given),
    unfiltered,
    parseSelector,
    batchOf: ({ testClass }) => testClass,
    cannot: { seed: "stable Rust cannot shuffle its tests" },
    // cargo decides freshness by file times, so the copy needs a target folder of its own, kept between revisions:
    // https://doc.rust-lang.org/cargo/faq.html#why-is-cargo-rebuilding-my-code
    copyNeeds: (copyRoot) => ({
      copied: ["target", "Cargo.lock"],
      env: { CARGO_TARGET_DIR: join(copyRoot, "target"), CARGO_BUILD_BUILD_DIR: join(copyRoot, "target") },
    }),
  }),
};
