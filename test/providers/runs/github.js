// A stand-in for Actions on GitHub Enterprise Server. Routes and keys are those of GitHub's OpenAPI description.
import { REFUSALS } from "../github.js";
import { HEAD, pageOf, serve, TOKEN } from "../server.js";
import { BASE, numbered, plain, startStore, stateOf } from "./world.js";

const CONCLUSIONS = { passed: "success", failed: "failure", running: null };
const REPOSITORY = { id: 1, full_name: "acme/shop" };

export async function startGithub(given, { isPublic = false, checks = [], statuses = [] } = {}) {
  const runs = numbered(given);
  const jobs = runs.flatMap(({ attempts }) => attempts.flat());
  const store = await startStore();
  const pull = { number: 7, head: { ref: "feature", sha: runs[0]?.sha ?? HEAD }, base: { ref: "main", sha: BASE } };
  const server = await serve(({ url, headers }) => {
    if (headers.authorization && headers.authorization !== `token ${TOKEN}`) return REFUSALS.unauthorized;
    if (!headers.authorization && !isPublic) return REFUSALS.missing;
    const query = Object.fromEntries(url.searchParams);
    const list = (all, key) => {
      const { items, next } = pageOf(all, url, 30);
      return {
        body: key ? { total_count: all.length, [key]: items } : items,
        headers: next && { link: `<${next}>; rel="next"` },
      };
    };
    const path = url.pathname.replace("/api/v3/repos/acme/shop", "");
    const [id, attempt] = path.match(/(?<=\/)\d+(?=\/|$)/g)?.map(Number) ?? [];
    const [run, job] = [runs, jobs].map((all) => all.find((it) => it.id === id));
    const routes = {
      "": () => ({ body: { ...REPOSITORY, default_branch: "main" } }),
      "/pulls": () => list(query.head?.endsWith(":feature") ? [pull] : []),
      "/pulls/N": () => id === 7 && { body: pull },
      "/actions/runs": () => {
        const fits = ({ sha, branch }) => (query.head_sha ?? sha) === sha && (query.branch ?? branch) === branch;
        return list(
          runs
            .filter(fits)
            .sort((a, b) => b.id - a.id)
            .map((it) => runOf(it)),
          "workflow_runs",
        );
      },
      "/actions/runs/N": () => run && { body: runOf(run) },
      "/actions/runs/N/attempts/N": () => run && { body: runOf(run, attempt) },
      "/actions/runs/N/jobs": () =>
        run && list((query.filter === "all" ? run.attempts.flat() : run.jobs).map(jobOf), "jobs"),
      "/actions/runs/N/attempts/N/jobs": () => run && list(run.attempts[attempt - 1].map(jobOf), "jobs"),
      "/actions/jobs/N": () => job && { body: jobOf(job) },
      "/actions/jobs/N/logs": () => {
        if (!headers.authorization) return { status: 403, body: { message: "Must have admin rights to Repository." } };
        return job.log?.status
          ? job.log
          : job.state !== "running" && store.redirectTo(id, job.log ?? plain(logOf(job)));
      },
      "/check-runs/N/annotations": () => list((job.annotations ?? []).map(annotationOf)),
      "/commits/SHA/check-runs": () => list(checks, "check_runs"),
      "/commits/SHA/status": () => list(statuses, "statuses"),
    };
    return routes[path.replace(/\w{40}/, "SHA").replace(/\d+/g, "N")]?.() || REFUSALS.missing;
  });
  const home = `${server.origin}/acme/shop`;
  return {
    ...server,
    store,
    home,
    env: { GH_HOST: new URL(server.origin).host, GH_ENTERPRISE_TOKEN: TOKEN },
    links: {
      run: `${home}/actions/runs/50`,
      job: `${home}/actions/runs/50/job/1001?pr=7`,
      pull: `${home}/pull/7/checks`,
    },
  };
}

function progress(state) {
  return {
    status: state === "running" ? "in_progress" : "completed",
    conclusion: state in CONCLUSIONS ? CONCLUSIONS[state] : state,
  };
}

function runOf({ id, branch, sha, attempts, state, workflow = "CI", event, fork }, attempt = attempts.length) {
  return {
    id,
    name: workflow,
    path: `.github/workflows/${workflow.toLowerCase()}.yml`,
    workflow_id: workflow.charCodeAt(0),
    event: event ?? (branch === "main" ? "push" : "pull_request"),
    head_branch: branch,
    head_sha: sha,
    run_attempt: attempt,
    created_at: new Date(id * 60_000).toISOString(),
    repository: REPOSITORY,
    head_repository: fork ? { id: 2, full_name: fork } : REPOSITORY,
    pull_requests: fork || branch === "main" ? [] : [{ number: 7, base: { ref: "main", sha: BASE, repo: { id: 1 } } }],
    ...progress(state ?? stateOf(attempts[attempt - 1])),
  };
}

function jobOf({ id, run, attempt, name, state, command, labels = ["ubuntu-latest"] }) {
  const steps = [
    { number: 1, name: "Set up job", ...progress("passed") },
    { number: 2, name: `Run ${command}`, ...progress(state) },
  ];
  const check_run_url = `https://github.example/api/v3/repos/acme/shop/check-runs/${id}`;
  return {
    id,
    run_id: run.id,
    run_attempt: attempt,
    head_sha: run.sha,
    name,
    labels,
    steps,
    check_run_url,
    ...progress(state),
  };
}

function annotationOf(given) {
  return {
    annotation_level: "failure",
    path: ".github",
    start_line: 1,
    ...(given.message ? given : { message: given }),
  };
}

export function logOf({ run, state, command, output = "", commit = run.sha }) {
  const lines = [
    "Current runner version: '2.334.0'",
    "##[group]Run actions/checkout@v5",
    "with:",
    "  token: ***",
    "##[endgroup]",
    "[command]/usr/bin/git log -1 --format=%H",
    commit,
    `##[group]Run ${command}`,
    `\x1b[36;1m${command}\x1b[0m`,
    "shell: /usr/bin/bash -e {0}",
    "##[endgroup]",
    ...output.trimEnd().split("\n"),
    ...(state === "passed" ? [] : ["##[error]Process completed with exit code 1."]),
    "Post job cleanup.",
    "Cleaning up orphan processes",
  ];
  return `\ufeff${lines.map((line) => `2026-01-02T03:04:05.1234567Z ${line}\n`).join("")}`;
}
