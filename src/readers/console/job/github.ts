// GitHub Actions. Its log never says that a job passed. That follows from a complete log in which no step failed.
import type { CiSystem, JobMarks } from "./ci.js";

const TAG = /^##\[([\w-]+)[^\]]{0,400}\]/;
/** The runner's own messages for a step that failed or was stopped. */
const STEP_FAILED =
  /^(?:Process completed with exit code -?\d+|The action .* has timed out|The operation was canceled|The runner has received a shutdown signal|The job running on runner .* has exceeded|Docker \w+ failed with exit code)/;
const HEADER_KEY = /^(?:shell: |with:$|env:$)/;
const MOST_SCRIPT_LINES = 20;
/** An action's message may have several lines, of which only the first has the tag. */
const MOST_LINES_AFTER_ERROR = 30;

interface Step {
  kind: "script" | "action" | "container" | "cleanup";
  script: string[];
  /** How many lines ago it last printed an error. */
  sinceError?: number;
}

export const github: CiSystem = {
  landmark: /^(?:Current runner version: '|##\[group\]Run |##\[error\]Process completed with exit code )/,
  open,
};

function open(job: JobMarks): (line: string) => void {
  let step: Step = { kind: "action", script: [] };
  /**
   * The lines of a group that may be a step's header. A build can print such a group too, but without `shell:`, `with:`
   * or `env:`.
   */
  let header: string[] | undefined;
  let isUncertain = false;
  let hasFailed = false;

  function fail(message?: string): void {
    job.endStep({ result: "failed", message, script: step.script });
    job.conclude("failed");
    hasFailed = true;
  }

  function next(kind: Step["kind"], name?: string, script: string[] = []): void {
    const { sinceError = Infinity } = step;
    // A script's errors may be only annotations, but an action has no other way to report that it failed.
    const isAction = step.kind === "action" || step.kind === "container";
    if (isAction && sinceError <= MOST_LINES_AFTER_ERROR) fail();
    else if (step.kind === "container" || (isAction && step.sinceError !== undefined)) {
      isUncertain = true;
      job.endStep({ result: "unknown" });
    } else job.endStep({ result: step.kind === "cleanup" ? "cleanup" : "passed", mayFailSilently: isAction });
    step = { kind, script };
    job.beginStep(name);
  }

  function endHeader([title = "", ...lines]: string[]): void {
    header = undefined;
    const keysAt = lines.findIndex((line) => HEADER_KEY.test(line));
    if (keysAt < 0 && !/^(?:[\w.-]+\/\S+@\S+|\.\/\S*|docker:\S+)$/.test(title)) {
      for (const line of lines) job.output(line);
      return;
    }
    const isScript = lines.some((line) => line.startsWith("shell: "));
    next(isScript ? "script" : "action", title, isScript ? lines.slice(0, Math.min(keysAt, MOST_SCRIPT_LINES)) : []);
  }

  function onTag(tag: string, text: string): void {
    if (tag === "group" && text.startsWith("Run ")) header = [text.slice("Run ".length)];
    else if (tag === "error" && STEP_FAILED.test(text)) {
      if (!hasFailed || step.kind !== "cleanup") fail(text);
      step = { kind: "cleanup", script: [] };
    } else if (tag === "error") {
      step.sinceError = 0;
      job.output(`##[error]${text}`);
    } else if (tag === "warning") job.output(`##[warning]${text}`);
    else if (tag === "command" && step.kind === "action" && /^\S*docker run /.test(text)) step.kind = "container";
    else if (tag === "group" || tag === "notice") job.output(text);
  }

  return (line) => {
    const tag = line.startsWith("##[") ? TAG.exec(line) : null;
    if (header && !tag && header.length < 2000) return void header.push(line);
    if (header) endHeader(header);
    if (tag) onTag(tag[1] as string, line.slice(tag[0].length));
    else if (line === "Post job cleanup.") next("cleanup");
    else if (line === "Cleaning up orphan processes") {
      next("cleanup");
      if (!hasFailed) job.conclude(isUncertain ? "unknown" : "passed");
    } else if (line.startsWith("Complete job name: ")) job.nameJob(line.slice("Complete job name: ".length));
    else {
      if (step.sinceError !== undefined) step.sinceError += 1;
      job.output(line);
    }
  };
}
