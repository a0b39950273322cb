import type { Command } from "../../model/command.js";
import type { Project, Runner } from "../../model/runner.js";
import { namedReportFiles } from "../../readers/reports/named.js";
import { unique } from "../../text/order.js";
import { commandLineOf, launcherLength } from "./command-line.js";
import { commandFor, parseSelector, settingOf } from "./commands.js";
import { readLayout, scriptIn } from "./layout.js";
import { leftovers } from "./leftovers.js";
import { BUILD_LOG } from "./log/scan.js";
import { observeGradle } from "./observe.js";
import { findReports } from "./report-files.js";

export const gradle: Runner = {
  name: "gradle",
  wording: { tool: "Gradle", buildFile: "build.gradle", selector: "CartTest.addsUp" },
  isProject: (projectRoot) => scriptIn(projectRoot) !== undefined,
  claims: ({ argv }) => launcherLength(argv) > 0,
  takesScripts: true,
  buildLog: BUILD_LOG,
  open,
};

function open(projectRoot: string, given?: Command): Project {
  const lineOf = (like?: Command) => commandLineOf(like, projectRoot);
  const modules = () => readLayout(projectRoot, lineOf(given).folder);
  return {
    cannot: { seed: "Gradle has no seed" },
    handles: { reports: true },
    command: (target, like) => commandFor(lineOf(like), modules, target),
    setting: (finding, like) => settingOf(lineOf(like), finding),
    parseSelector,
    batchOf: ({ modulePath, selector }) => `${modulePath} ${selector?.[0]}`,
    observe: observeGradle,
    leftovers: (request) => leftovers(lineOf(), request),
    reportFiles: async (reportGlobs) =>
      unique([
        ...findReports(projectRoot, modules()).map(({ path }) => path),
        ...(await namedReportFiles(projectRoot, reportGlobs)),
      ]),
    // Gradle goes by content, so it trusts nothing stale. These hold what a checkout lacks: the SDK's path, and often the wrapper.
    copyNeeds: () => ({ copied: ["local.properties", "gradle/wrapper/gradle-wrapper.jar"] }),
  };
}
