import { posix } from "node:path";
import type { Command } from "../../model/command.js";
import type { Project, Runner } from "../../model/runner.js";
import { attachToGradle } from "./attach.js";
import { attachBehindScript } from "./behind-script.js";
import { commandLineOf, isGradle, topFolderOf } from "./command-line.js";
import { commandFor, parseSelector, suiteCommandOf } from "./commands.js";
import { isGradleProject, readLayout } from "./layout.js";
import { BUILD_LOG } from "./log/scan.js";
import { reportFiles } from "./report-files.js";
import { lastBuild } from "./without-probe.js";

export const gradle: Runner = {
  name: "gradle",
  wording: { tool: "Gradle", buildFile: "build.gradle", selector: "CartTest.addsUp" },
  isProject: isGradleProject,
  claims: isGradle,
  attach: (command, request) => (isGradle(request.given) ? attachToGradle : attachBehindScript)(command, request),
  buildLog: BUILD_LOG,
  open,
};

function open(projectRoot: string, given?: Command): Project {
  const lineOf = (own?: Command) => commandLineOf(own, projectRoot);
  const modules = () => readLayout(projectRoot, topFolderOf(lineOf(given)));
  return {
    cannot: { seed: "Gradle has no seed" },
    command: (target, own) => commandFor(lineOf(own), modules, target),
    suiteCommand: (finding, own) => suiteCommandOf(lineOf(own), finding),
    parseSelector,
    batchOf: ({ modulePath, selector }) => `${modulePath} ${selector?.[0]}`,
    readResults: (request) => lastBuild(lineOf(), request),
    reportFiles: (reportGlobs) => reportFiles(projectRoot, lineOf(given), reportGlobs),
    // Gradle's up-to-date checks go by content, so no products need removing. A checkout lacks the SDK's path, and
    // often the wrapper.
    copyNeeds: () => ({
      copied: ["local.properties", "gradle/wrapper/gradle-wrapper.jar"].map((it) => posix.join(given?.cwd ?? ".", it)),
    }),
  };
}
