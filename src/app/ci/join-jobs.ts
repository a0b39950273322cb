// One report for the jobs of a CI run: a failure that many jobs have is one finding.
import { mergeReports } from "../../compare/merge.js";
import type { Job } from "../../compare/merge-findings.js";
import type { CiSummary } from "../../model/ci-run.js";
import type { Finding, Report } from "../../model/report.js";
import { quoteCommand } from "../../shell/posix.js";
import { repositoryPrefix } from "../../system/files.js";
import { compareText, groupBy, unique } from "../../text/order.js";
import { environmentRedactor } from "../redaction.js";
import { type Examined, type ExaminedJob, isFailed } from "./examine-runs.js";
import { displayNames, onlyOn } from "./matrix.js";
import { diagnosticsOf, resultOf } from "./run-verdict.js";

interface Options {
  projectRoot: string;
  service: CiSummary["service"];
  /** The checkout's commit, where the run is expected to be of it. */
  head?: string;
  redact?: boolean;
  failOnFlaky?: boolean;
}

export function joinJobs(examined: Examined, options: Options): Report {
  const { runs, jobs } = examined;
  const redact = options.redact === false ? (text: string) => text : environmentRedactor();
  const all = runs.flatMap((run) => run.jobs);
  const names = displayNames(all);
  const nameOf = (it: { job: (typeof all)[number] }): string => redact(names.get(it.job) ?? "");
  const told = jobs.filter(({ job, report }) => isFailed(job) || report.findings.length + report.flaky.length > 0);
  const merged = merge(
    told.map((it) => ({ name: nameOf(it), report: it.report })),
    options.projectRoot,
  );

  const inJobs = (list: "findings" | "flaky") => {
    const sightings = told.flatMap((it) => it.report[list].map((finding) => ({ finding, job: it })));
    const byPrint = groupBy(sightings, ({ finding }) => finding.fingerprint);
    return merged[list].map((finding): Finding => {
      const seen = byPrint.get(finding.fingerprint) ?? [];
      const failing = unique(seen.map(({ job }) => job));
      const spared = [
        ...all.filter(({ state }) => state === "passed"),
        ...told.filter((it) => !failing.includes(it) && ranItsTests(it)).map(({ job }) => job),
      ];
      const states = seen.map((it) => it.finding.baseline);
      const isOfCode = list === "findings" && !finding.infrastructure;
      return {
        ...finding,
        jobs: failing.map(nameOf).sort(compareText),
        baseline: (["new", "existing"] as const).find((state) => states.includes(state)),
        onlyOn: isOfCode
          ? onlyOn(
              failing.map(({ job }) => job),
              spared,
            )?.map(redact)
          : undefined,
        detail: { ...finding.detail, machines: failing.map(machineOf) },
      };
    });
  };
  const [findings, flaky] = [inJobs("findings"), inJobs("flaky")];
  const count = (state: Finding["baseline"]): number => findings.filter(({ baseline }) => baseline === state).length;
  const baseBranch = told.find((it) => it.baseBranch)?.baseBranch;
  const counted = all.filter(({ state }) => state !== "skipped");
  const rerunCommands = [...groupBy(told.filter(mayPassNextTime), ({ run }) => run)].flatMap(([run, some]) =>
    run.rerun(some.map(({ job }) => job)).map((argv) => quoteCommand({ argv })),
  );
  const diagnostics = diagnosticsOf(examined, nameOf, options.head).map((it) => ({
    ...it,
    message: redact(it.message),
  }));
  return {
    ...merged,
    result: resultOf(examined, findings.length + (options.failOnFlaky ? flaky.length : 0), diagnostics),
    run: undefined,
    ci: {
      service: options.service,
      commit: runs[0]?.commit,
      branch: runs[0]?.branch && redact(runs[0].branch),
      baseBranch: baseBranch && redact(baseBranch),
      jobs: {
        total: counted.length,
        failed: counted.filter(isFailed).length,
        running: counted.filter(({ state }) => state === "running").length,
      },
      rerunCommands: rerunCommands.length > 0 ? rerunCommands : undefined,
    },
    summary: { ...merged.summary, tests: { ...merged.summary.tests, flaky: flaky.length } },
    findings,
    flaky,
    diagnostics,
    baseline: baseBranch ? { new: count("new"), existing: count("existing"), fixed: 0 } : undefined,
    detail: { ...merged.detail, repositoryPrefix: repositoryPrefix(options.projectRoot) },
  };
}

/** With an empty report among them, even a single job's findings get their final IDs and groups. */
function merge(jobs: Job[], projectRoot: string): Report {
  const empty: Report = {
    schemaVersion: 1,
    runner: jobs[0]?.report.runner ?? "generic",
    projectRoot,
    result: "passed",
    summary: {
      moduleCount: 0,
      reportCount: 0,
      findingCount: 0,
      tests: { total: 0, passed: 0, failed: 0, skipped: 0, flaky: 0 },
    },
    modules: [],
    findings: [],
    flaky: [],
    groups: [],
    diagnostics: [],
    detail: { tests: [], durationUs: 0 },
  };
  return mergeReports([{ name: "", report: empty }, ...jobs]);
}

function ranItsTests({ report, missing }: ExaminedJob): boolean {
  return !missing && !report.cutShort && report.findings.every(({ detail }) => detail.scope === "test");
}

function mayPassNextTime({ job, report: { findings }, hasPassed }: ExaminedJob): boolean {
  return isFailed(job) && !hasPassed && findings.every(({ infrastructure }) => infrastructure);
}

function machineOf({ machine, run }: ExaminedJob) {
  const isMerge = machine.commit && run.commit && !run.commit.startsWith(machine.commit);
  return isMerge ? { ...machine, head: run.commit } : { ...machine, commit: run.commit ?? machine.commit };
}
