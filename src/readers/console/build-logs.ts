// Routes log lines to Maven and Gradle. Such a build tool runs other tools and prints a summary at its end, so it reads
// all of its lines as one step, together with its reports.
import type { Failure, Run } from "../../model/run.js";
import type { BuildLog, Reading, ReadRequest, Runner, Skimming } from "../../model/runner.js";
import { otherEvidence } from "./other-evidence.js";
import { prefixOf } from "./prefixes.js";
import { printedPlaceOf } from "./printed-place.js";

export interface BuildLogOptions {
  /** Those without a `buildLog` are passed over. */
  buildTools: Runner[];
  request: ReadRequest;
  /** The project's own build tool. A quiet build may print no landmark, and leave only reports. */
  projectTool?: Runner;
  /** The lines of such a tool are left to its probe. */
  isProbed?(runner: Runner): boolean;
  /** The log's path, if it is a file of the project. */
  logPath?: string;
}

interface Tool {
  runner: Runner;
  marks: BuildLog;
  reading?: Reading;
}

export interface BuildRun {
  runner: Runner;
  run: Run;
  /** Some line of the log was this tool's. */
  isInLog: boolean;
}

const MOST_WITH_EVIDENCE = 3;

export function readBuildLogs({ buildTools, request, projectTool, isProbed, logPath = "" }: BuildLogOptions) {
  const tools: Tool[] = buildTools.flatMap((runner) => (runner.buildLog ? [{ runner, marks: runner.buildLog }] : []));
  const anyLandmark = new RegExp(tools.map(({ marks }) => marks.landmark.source).join("|") || "^(?!)");
  const anyTurn = new RegExp(tools.flatMap(({ marks }) => [marks.end.source, marks.failure.source]).join("|"));
  /** The tools that have printed in the job's current step. */
  let active: Tool[] = [];
  /** The tool whose build is running, and the stream that it prints to. */
  let running: { tool: Tool; stream?: string } | undefined;
  let failed = new Set<string>();

  /** A quiet build prints its cause before any landmark, so a tool also reads the step's earlier lines. */
  function startReading(tool: Tool, lines: string[]): void {
    if (!isProbed?.(tool.runner)) tool.reading ??= tool.runner.open(request.projectRoot).readResults?.(request);
    for (const line of lines) tool.reading?.onLine?.(line);
    active.push(tool);
  }

  function follow({ runner, marks }: Tool, line: string): void {
    if (marks.failure.test(line)) failed.add(runner.name);
    if (marks.end.test(line)) running = undefined;
  }

  return {
    /** Takes a line if it belongs to the running build. */
    claims(line: string): boolean {
      if (!running || (running.stream && (prefixOf(line)?.name ?? running.stream) !== running.stream)) return false;
      running.tool.reading?.onLine?.(line);
      if (anyTurn.test(line)) follow(running.tool, line);
      return true;
    },
    /**
     * Takes a line that no reader claimed, and returns whether a build begins there. `step` has the step's lines so
     * far.
     */
    begins(line: string, step: string[]): boolean {
      for (const { reading } of active) reading?.onLine?.(line);
      const tool = anyLandmark.test(line) ? tools.find(({ marks }) => marks.landmark.test(line)) : undefined;
      if (!tool) return false;
      if (!active.includes(tool)) startReading(tool, step);
      running = { tool, stream: line.search(tool.marks.landmark) > 0 ? prefixOf(line)?.name : undefined };
      follow(tool, line);
      return true;
    },
    /** Returns the names of the tools that reported a failure in this step. */
    endStep(): string[] {
      const names = [...failed];
      active = [];
      running = undefined;
      failed = new Set();
      return names;
    },
    /** How to skim the running build, if its tool allows that. */
    skimming(): Skimming | undefined {
      const tool = running?.tool;
      const own = tool?.reading?.skimming;
      return own && { ...own, isAttentive: () => running?.tool !== tool || own.isAttentive() };
    },
    /** With `quietLines`, the project's reports count even if its tool printed no landmark. */
    async finish(quietLines: string[] | undefined): Promise<BuildRun[]> {
      const runs: BuildRun[] = [];
      const isKnown = ({ reading }: Tool): boolean => reading?.knowsLog?.() ?? false;
      const quiet = tools.some(isKnown) ? undefined : tools.find(({ runner }) => runner === projectTool);
      if (quiet && quietLines && !quiet.reading) startReading(quiet, quietLines);
      const wanted = tools.filter((it) => isKnown(it) || (quietLines && it === quiet));
      for (const tool of wanted) {
        const run = await (tool.reading as Reading).finish({ path: logPath });
        for (const failure of run.failures) if (!failure.location) failure.printedLocation ??= printedPlaceOf(failure);
        // A build failure's message has room for only one passage of output, so add the others as evidence.
        for (const failure of run.failures
          .filter(({ failureKind }) => failureKind === "build")
          .slice(0, MOST_WITH_EVIDENCE))
          failure.evidence ??= evidenceOf(failure);
        runs.push({ runner: tool.runner, run, isInLog: isKnown(tool) });
      }
      return runs;
    },
  };
}

function evidenceOf(failure: Failure): string[] | undefined {
  const evidence = otherEvidence(failure.output?.split("\n") ?? [], [{ ...failure, output: undefined }]);
  return evidence.length > 0 ? evidence : undefined;
}

export type BuildLogs = ReturnType<typeof readBuildLogs>;
