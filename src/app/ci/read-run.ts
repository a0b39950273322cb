// `whyfail why LINK` and `why --ci`: reads the failed jobs of a CI run. It changes nothing there.
import type { Report } from "../../model/report.js";
import { placesOfCheckout } from "../../providers/runs/checkout.js";
import { connectToRuns, NotVisible } from "../../providers/runs/connect.js";
import { parseLink } from "../../providers/runs/link.js";
import type { CiRun, Repository, Target } from "../../providers/runs/model.js";
import { WhyfailError } from "../../system/errors.js";
import { ask, gitIn } from "../../system/git.js";
import type { AnalysisOptions } from "../analyze.js";
import { projectRootOf } from "../project.js";
import { redactAgain } from "../redaction.js";
import { examineRuns } from "./examine-runs.js";
import { joinJobs } from "./join-jobs.js";

export interface CiRunOptions extends Pick<AnalysisOptions, "project" | "redact" | "failOnFlaky"> {
  /** Without one, the newest runs of the current branch. */
  link?: string;
  /** Refuse a link to a repository that is not a remote of the checkout. */
  onlyOwnRepository?: boolean;
  signal?: AbortSignal;
  onProgress?(text: string): void;
  onNotice?(text: string): void;
}

export async function readCiRun(options: CiRunOptions): Promise<Report> {
  const { link, signal, redact, onNotice, onProgress } = options;
  const projectRoot = projectRootOf(options.project);
  const places = link === undefined ? await placesOfCheckout(projectRoot, process.env) : [parseLink(link, process.env)];
  if (link !== undefined && options.onlyOwnRepository)
    await requireOwn(places[0]?.repository as Repository, projectRoot);
  const onRateLimit = (ms: number) => onNotice?.(`The server limits the rate: waiting ${Math.ceil(ms / 1000)} s.`);
  let fault: unknown;
  for (const { repository, target } of places) {
    const { findRuns, token, loginHint } = connectToRuns(repository, process.env, { signal, onRateLimit });
    const runs = await findRuns(target).catch((error): CiRun[] => {
      // Any other error is thrown, so that another remote's runs are not shown in place of these.
      if (!(error instanceof NotVisible)) throw error;
      fault ??= error;
      return [];
    });
    if (runs.length === 0) continue;
    const context = { projectRoot, token, loginHint, redact, signal };
    const examined = await examineRuns(runs, context, { readsPassed: target.kind === "job", onProgress });
    const head = link === undefined ? await ask(gitIn(projectRoot), ["rev-parse", "HEAD"]) : undefined;
    const report = joinJobs(examined, { ...options, projectRoot, service: repository.service, head });
    // Redact again, since the names of jobs and branches were added after each job's report was redacted.
    return redact === false ? report : redactAgain(report);
  }
  throw fault ?? noRuns(places.at(-1)?.target);
}

async function requireOwn({ server, path }: Repository, projectRoot: string): Promise<void> {
  const own = (await placesOfCheckout(projectRoot, process.env)).map(({ repository }) => repository);
  if (own.some((it) => it.server === server && it.path.toLowerCase() === path.toLowerCase())) return;
  throw new WhyfailError("the link is to another repository", `Only runs of ${own.at(-1)?.path} can be read here.`);
}

function noRuns(target: Target | undefined): WhyfailError {
  const what =
    target?.kind === "branch"
      ? `the branch ${target.name}`
      : target?.kind === "pull"
        ? "its newest commit"
        : "this commit";
  return new WhyfailError(
    `there is no CI run of ${what}`,
    "Push it and let its run begin, or give the link of another run.",
  );
}
