import type { Command } from "../../model/command.js";
import type { Project, Reading, ReadRequest, Runner } from "../../model/runner.js";
import { attachMaven, isMavenProject } from "./attach.js";
import { dropTolerated } from "./checks/tolerated.js";
import { commandLineOf, isMavenCommand } from "./command-line.js";
import { copyNeeds } from "./fresh.js";
import { BUILD_LOG } from "./log/line.js";
import type { MavenLog } from "./log/maven-log.js";
import { createLogScanner } from "./log/scan.js";
import { readReactor } from "./project/reactor.js";
import { harmless, limitCommands } from "./publishing/run.js";
import { findBuildFiles, readMavenBuild } from "./read.js";
import type { Build } from "./reproduce.js";
import { parseSelector } from "./selectors.js";
import { commandFor, isSerial, suiteCommandOf, unfiltered } from "./targets.js";
import { addArguments } from "./test-arguments.js";

export const maven: Runner = {
  name: "maven",
  wording: {
    tool: "Maven",
    buildFile: "pom.xml",
    selector: "CartTest#addsUp",
    cacheOptions: ["-Dmaven.repo.local="],
    countsReports: true,
    markdown: {
      title: "PR Maven CLI Summary",
      nothingFound:
        "No supported Maven failures, violations, bugs, rules, or thresholds were found in the analyzed report artifacts.",
      preserved: "Local Maven findings were preserved.",
    },
  },
  isProject: isMavenProject,
  claims: ({ argv }) => isMavenCommand(argv),
  attach: attachMaven,
  buildLog: BUILD_LOG,
  open,
};

function open(projectRoot: string, given?: Command): Project {
  const reactor = readReactor(projectRoot, commandLineOf(given, projectRoot));
  const buildAs = (own?: Command): Build => ({ reactor, commandLine: commandLineOf(own, projectRoot) });
  return {
    modules: reactor.modules,
    // A failed test stops the build, so retries must be Surefire's own, which let the build go on.
    handles: { retries: true },
    command: (target, own) => harmless(reactor, commandFor(buildAs(own), target)),
    suiteCommand: (finding, own, seed) => harmless(reactor, suiteCommandOf(buildAs(own), finding, seed)),
    unfiltered,
    isSerial: (test) => isSerial(buildAs(), test),
    parseSelector: (text) => parseSelector(reactor, text),
    copyNeeds: () => copyNeeds(reactor),
    batchOf: ({ modulePath, selector }) => `${modulePath} ${selector?.[0]}`,
    readResults: (request) => readResults(buildAs(), request),
    reportFiles: async (reportGlobs) => (await findBuildFiles(reactor, reportGlobs)).reports.map(({ path }) => path),
  };
}

function readResults(build: Build, request: ReadRequest): Reading {
  const scanner = createLogScanner();
  let scanned: MavenLog | undefined;
  const log = (): MavenLog => {
    scanned ??= scanner.finish();
    return scanned;
  };
  return {
    onLine: scanner.add,
    skimming: scanner.skimming,
    knowsLog: () => log().isRecognised,
    async finish(given) {
      const run = await readMavenBuild(request, {
        build,
        log: given && log(),
        logPath: given?.path,
        isFresh: request.isFresh,
      });
      if (!run.loggedOutcome) dropTolerated(run, build.reactor);
      addArguments(run);
      limitCommands(run, build.reactor, given && log());
      return run;
    },
  };
}
