// A stand-in for a self-hosted GitLab below a path. Routes and keys are those of its REST API's pages.
import { pageOf, serve, TOKEN } from "../server.js";
import { numbered, plain, startStore, stateOf } from "./world.js";

const STATUSES = { passed: "success", cancelled: "canceled" };
const MISSING = { status: 404, body: { message: "404 Not found" } };

/** A job with `child` triggers the run of that ID. `triggers` is the route that lists such jobs. */
export async function startGitlab(given, { isPublic = false, triggers = "trigger_jobs" } = {}) {
  const runs = numbered(given);
  const jobs = runs.flatMap(({ attempts }) => attempts.flat());
  const store = await startStore();
  const request = {
    iid: 7,
    source_branch: "feature",
    target_branch: "main",
    source_project_id: 5,
    target_project_id: 5,
  };
  const server = await serve(({ url, headers }) => {
    if (headers.authorization && headers.authorization !== `Bearer ${TOKEN}`) return { status: 401, body: {} };
    if (!headers.authorization && !isPublic) return MISSING;
    const query = Object.fromEntries(url.searchParams);
    const list = (all) => {
      const { items, next } = pageOf(all, url, 20);
      return { body: items, headers: { "x-next-page": next?.searchParams.get("page") ?? "" } };
    };
    const path = url.pathname.replace(/^\/gitlab\/api\/v4\/projects\/(?:acme%2Fweb%2Fshop|5)/, "");
    const id = Number(/\d+/.exec(path));
    const [run, job] = [runs, jobs].map((all) => all.find((it) => it.id === id));
    const fits = ({ branch, sha, isChild }) =>
      !isChild && (query.ref ?? branch) === branch && (query.sha ?? sha) === sha;
    const newestFirst = runs
      .filter(fits)
      .sort((a, b) => b.id - a.id)
      .map(pipelineOf);
    const jobsOf = (isTrigger) =>
      (query.include_retried ? run.attempts.flat() : run.jobs).filter((it) => "child" in it === isTrigger).reverse();
    const triggerOf = (it) => ({
      ...jobOf(it),
      downstream_pipeline: it.child && pipelineOf(runs.find((run) => run.id === it.child)),
    });
    const routes = {
      "": () => ({ body: { id: 5, default_branch: "main" } }),
      "/merge_requests": () =>
        list(query.source_branch === "feature" && runs[0]?.branch === "feature" ? [request] : []),
      "/merge_requests/N": () =>
        id === 7 && { body: { ...request, head_pipeline: runs[0] ? pipelineOf(runs[0]) : null } },
      "/pipelines": () => list(newestFirst),
      "/pipelines/latest": () => (newestFirst[0] ? { body: newestFirst[0] } : { status: 403, body: {} }),
      "/pipelines/N": () => run && { body: pipelineOf(run) },
      "/pipelines/N/jobs": () => run && list(jobsOf(false).map(jobOf)),
      [`/pipelines/N/${triggers}`]: () => run && list(jobsOf(true).map(triggerOf)),
      "/jobs/N": () => job && { body: jobOf(job) },
      "/jobs/N/trace": () => (job.log?.status ? job.log : store.redirectTo(id, job.log ?? plain(logOf(job)))),
    };
    return routes[path.replace(/\d+/g, "N")]?.() || MISSING;
  });
  const home = `${server.origin}/gitlab/acme/web/shop`;
  return {
    ...server,
    store,
    home,
    env: { GITLAB_HOST: `${server.origin}/gitlab`, GITLAB_TOKEN: TOKEN },
    links: {
      run: `${home}/-/pipelines/50/failures`,
      job: `${home}/-/jobs/1001#L12`,
      pull: `${home}/-/merge_requests/7`,
    },
  };
}

function pipelineOf({ id, branch, sha, jobs, state = stateOf(jobs), yamlErrors = null }) {
  const created_at = new Date(id * 60_000).toISOString();
  return { id, project_id: 5, ref: branch, sha, status: STATUSES[state] ?? state, yaml_errors: yamlErrors, created_at };
}

function jobOf({ id, run, name, state, mayFail = false, reason = "script_failure", labels = [], erased_at = null }) {
  const status = STATUSES[state] ?? state;
  const failure = state === "failed" && { failure_reason: reason };
  return {
    id,
    name,
    status,
    ref: run.branch,
    allow_failure: mayFail,
    tag_list: labels,
    erased_at,
    pipeline: pipelineOf(run),
    ...failure,
  };
}

export function logOf({ run, state, command, output = "", commit = run.sha }) {
  const lines = [
    "\x1b[0KRunning with gitlab-runner 18.4.0 (139a0ac0)\x1b[0;m",
    `\x1b[32;1mChecking out ${commit.slice(0, 8)} as detached HEAD (ref is ${run.branch})...\x1b[0;m`,
    'section_start:1767323045:step_script\r\x1b[0K\x1b[0K\x1b[36;1mExecuting "step_script" stage of the job script\x1b[0;m',
    `\x1b[32;1m$ ${command}\x1b[0;m`,
    ...output.trimEnd().split("\n"),
    "section_end:1767323046:step_script\r\x1b[0K",
    ...({ passed: ["\x1b[32;1mJob succeeded\x1b[0;m"], running: [] }[state] ?? [
      "\x1b[31;1mERROR: Job failed: exit code 1\x1b[0;m",
    ]),
  ];
  return lines.map((line) => `2026-01-02T03:04:05.123456Z 01O ${line}\n`).join("");
}
