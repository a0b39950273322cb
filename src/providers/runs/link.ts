// Parses a link to a run, job, pull request or commit on GitHub or GitLab.
import { WhyfailError } from "../../system/errors.js";
import type { HostName } from "../connect.js";
import type { Env } from "../host.js";
import type { Repository, Target } from "./model.js";
import { serverOf } from "./servers.js";

const GITHUB = String.raw`^/([\w.-]+/[\w.-]+)`;
const GITLAB = String.raw`^/([\w.-]+(?:/[\w.-]+)+?)/-`;

const LINKS: [HostName, string, (...parts: string[]) => Target][] = [
  ["gitlab", String.raw`${GITLAB}/pipelines/(\d+)`, (id) => ({ kind: "run", id: Number(id) })],
  ["gitlab", String.raw`${GITLAB}/jobs/(\d+)`, (id) => ({ kind: "job", id: Number(id) })],
  ["gitlab", String.raw`${GITLAB}/merge_requests/(\d+)`, (id) => ({ kind: "pull", id: Number(id) })],
  ["github", String.raw`${GITHUB}/(?:actions/runs/\d+/job|runs)/(\d+)`, (id) => ({ kind: "job", id: Number(id) })],
  [
    "github",
    String.raw`${GITHUB}/actions/runs/(\d+)(?:/attempts/(\d+))?`,
    (id, attempt) => ({ kind: "run", id: Number(id), attempt: Number(attempt) || undefined }),
  ],
  ["gitlab", String.raw`${GITLAB}/commit/([\da-f]{40})`, (sha) => ({ kind: "commit", sha })],
  ["github", String.raw`${GITHUB}/commit/([\da-f]{40})`, (sha) => ({ kind: "commit", sha })],
  ["github", String.raw`${GITHUB}/pull/(\d+)`, (id) => ({ kind: "pull", id: Number(id) })],
];

export function parseLink(link: string, env: Env): { repository: Repository; target: Target } {
  const whole = /^[\w.-]+\.[a-z]+(?::\d+)?\//.test(link) ? `https://${link}` : link;
  const url = /^https?:\/\//i.test(whole) && URL.canParse(whole) ? new URL(whole) : undefined;
  for (const [service, pattern, toTarget] of url ? LINKS : []) {
    const { server, path } = serverOf(service, url as URL, env);
    const [, repository, ...parts] = new RegExp(`${pattern}(?:/|$)`).exec(path) ?? [];
    if (repository) return { repository: { service, server, path: repository }, target: toTarget(...parts) };
  }
  // The query may hold a signature, so it is left out of the message.
  throw new WhyfailError(
    `${url ? url.origin + url.pathname : link.replace(/[?].*/s, "")} is not a link to a CI run`,
    "Give the address of a run, job or pull request on GitHub, or of a pipeline, job or merge request on GitLab. For a file, use --log.",
  );
}
