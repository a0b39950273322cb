// A stand-in for GitHub Enterprise Server. Routes, keys and error bodies are those of GitHub's OpenAPI description.
import { join } from "node:path";
import { folderWith } from "../support/folders.js";
import { HEAD, MERGE_COMMIT, pageOf, serve, TOKEN } from "./server.js";

const REPO = "/api/v3/repos/acme/shop";
const MOST_FILES = 3000;
const USERS = {
  own: { login: "github-actions[bot]", id: 41898282, type: "Bot" },
  app: { login: "builds[bot]", id: 2, type: "Bot" },
  machine: { login: "machine-account", id: 3, type: "User" },
  person: { login: "reviewer", id: 4, type: "User" },
};
const PULL_EVENT = { pull_request: { number: 7, head: { sha: HEAD } }, repository: { id: 1 } };

const error = (status, message, headers) => ({ status, headers, body: { message, status: String(status) } });
export const REFUSALS = {
  unauthorized: error(401, "Bad credentials"),
  forbidden: error(403, "Resource not accessible by integration", { "x-ratelimit-remaining": "997" }),
  missing: error(404, "Not Found"),
  limited: error(403, "API rate limit exceeded for installation ID 5.", { "x-ratelimit-remaining": "0" }),
  secondaryLimit: error(403, "You have exceeded a secondary rate limit.", { "x-ratelimit-remaining": "900" }),
};

/** `writer` is whose token it is. Comments name their `author` in the same words. */
export async function startGithub({ files = [], checks = [], comments = [], writer = "own", event = PULL_EVENT } = {}) {
  const state = { head: HEAD, comments: comments.map((comment, at) => ({ id: 100 + at, ...comment })) };
  const pull = () => ({
    number: 7,
    state: "open",
    user: USERS.person,
    changed_files: files.length,
    head: { ref: "feature", sha: state.head },
    base: { ref: "main", repo: { id: 1, full_name: "acme/shop", private: true, visibility: "private" } },
  });
  const ownCheck = { name: "Build and test", status: "in_progress", runId: 55 };
  const server = await serve(({ line, url, headers, json }) => {
    const list = (all, wrap = (items) => items) => {
      const { items, next } = pageOf(all, url, 30);
      return { body: wrap(items), headers: next && { link: `<${next}>; rel="next"` } };
    };
    if (headers.authorization !== `token ${TOKEN}`) return REFUSALS.unauthorized;
    const edited = state.comments.find(({ id }) => line === `PATCH ${REPO}/issues/comments/${id}`);
    if (json?.body?.length > 65_536) return error(422, "Validation Failed");
    if (edited) return { body: commentOf(Object.assign(edited, { body: json.body })) };
    switch (line) {
      case "GET /api/v3/user":
        return USERS[writer].type === "Bot" ? REFUSALS.forbidden : { body: USERS[writer] };
      case `GET ${REPO}/pulls`:
        return list(url.searchParams.get("head") === "contributor:feature" ? [pull()] : []);
      case `GET ${REPO}/pulls/7`:
        return { body: pull() };
      case `GET ${REPO}/pulls/7/files`:
        return list(files.slice(0, MOST_FILES).map(fileOf));
      case `GET ${REPO}/commits/${HEAD}/check-runs`:
        return list([ownCheck, ...checks].map(checkOf), (page) => ({
          total_count: checks.length + 1,
          check_runs: page,
        }));
      case `GET ${REPO}/issues/7/comments`:
        return list(state.comments.map(commentOf));
      case `POST ${REPO}/issues/7/comments`:
        state.comments.push({ id: 100 + state.comments.length, author: writer, body: json.body });
        return { status: 201, body: commentOf(state.comments.at(-1)) };
      default:
        return REFUSALS.missing;
    }
  });
  const runner = folderWith({ "event.json": JSON.stringify(event), summary: "", outputs: "" });
  const env = {
    GITHUB_ACTIONS: "true",
    GITHUB_API_URL: `${server.origin}/api/v3`,
    GITHUB_REPOSITORY: "acme/shop",
    GITHUB_TOKEN: TOKEN,
    GITHUB_EVENT_PATH: join(runner, "event.json"),
    GITHUB_SHA: MERGE_COMMIT,
    GITHUB_JOB: "build",
    GITHUB_RUN_ID: "55",
    GITHUB_STEP_SUMMARY: join(runner, "summary"),
    GITHUB_OUTPUT: join(runner, "outputs"),
  };
  return { ...server, state, env };
}

function fileOf({ path, previousPath, status = "modified" }) {
  const counts = { additions: 2, deletions: 1, changes: 3 };
  return { filename: path, previous_filename: previousPath, status: status.replace("deleted", "removed"), ...counts };
}

function checkOf({ name, status = "completed", conclusion = null, runId = 54 }, id) {
  const url = `https://github.example/acme/shop/actions/runs/${runId}/job/${id}`;
  return { id, name, head_sha: HEAD, status, conclusion, details_url: url, html_url: url };
}

function commentOf({ id, author, body }) {
  return { id, body, user: USERS[author] };
}
