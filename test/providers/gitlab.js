// A stand-in for a self-hosted GitLab below a path. Routes, keys and error bodies are those of its REST API's pages.
import { folderWith } from "../support/folders.js";
import { HEAD, MERGE_COMMIT, pageOf, serve, TOKEN } from "./server.js";

const API = "/gitlab/api/v4";
const MERGE_REQUEST = `${API}/projects/12/merge_requests/7`;
const CHILD = { id: 56, project_id: 35 };
const MOST_FILES = 1000;
const USERS = { own: { id: 1, username: "project_12_bot" }, person: { id: 2, username: "reviewer" } };
const STATUSES = { success: "success", failure: "failed", cancelled: "canceled", in_progress: "running" };

/** The pipeline is a fork's: it runs in project 34, for a merge request of project 12. */
export async function startGitlab({ files = [], checks = [], comments = [], child } = {}) {
  const state = { head: HEAD, comments: comments.map((comment, at) => ({ id: 100 + at, ...comment })) };
  const jobs = [{ name: "build", status: "in_progress" }, ...checks].map(jobOf);
  const server = await serve(({ line, url, headers, json }) => {
    const list = (all) => {
      const { items, next } = pageOf(all, url, 20);
      return { body: items, headers: { "x-next-page": next?.searchParams.get("page") ?? "" } };
    };
    if (headers["private-token"] !== TOKEN) return { status: 401, body: { message: "401 Unauthorized" } };
    const edited = state.comments.find(({ id }) => line === `PUT ${MERGE_REQUEST}/notes/${id}`);
    // GitLab trims a note.
    if (edited) return { body: noteOf(Object.assign(edited, { body: json.body.trim() })) };
    switch (line) {
      case `GET ${API}/user`:
        return { body: USERS.own };
      case `GET ${MERGE_REQUEST}`: {
        const changes_count = files.length > MOST_FILES ? `${MOST_FILES}+` : String(files.length);
        const branches = { source_branch: "feature", target_branch: "main" };
        return { body: { iid: 7, sha: state.head, author: USERS.person, changes_count, ...branches } };
      }
      case `GET ${MERGE_REQUEST}/diffs`:
        return list(files.slice(0, MOST_FILES).map(diffOf));
      case `GET ${API}/projects/34/pipelines/55/jobs`:
        return list(jobs);
      case `GET ${API}/projects/34/pipelines/55/bridges`:
        return list(child ? [{ id: 800, name: "backend", status: "success", downstream_pipeline: CHILD }] : []);
      case `GET ${API}/projects/35/pipelines/56/jobs`:
        return list(child.map((job, at) => jobOf(job, 50 + at)));
      case `GET ${MERGE_REQUEST}/notes`:
        return list(state.comments.map(noteOf).reverse());
      case `POST ${MERGE_REQUEST}/notes`:
        state.comments.push({ id: 100 + state.comments.length, author: "own", body: json.body.trim() });
        return { status: 201, body: noteOf(state.comments.at(-1)) };
      default:
        return { status: 404, body: { message: "404 Not found" } };
    }
  });
  const env = {
    GITLAB_CI: "true",
    GITLAB_TOKEN: TOKEN,
    CI_API_V4_URL: server.origin + API,
    CI_PROJECT_ID: "34",
    CI_PROJECT_DIR: folderWith(),
    CI_PROJECT_VISIBILITY: "private",
    CI_MERGE_REQUEST_PROJECT_ID: "12",
    CI_MERGE_REQUEST_IID: "7",
    CI_MERGE_REQUEST_SOURCE_BRANCH_SHA: HEAD,
    CI_COMMIT_SHA: MERGE_COMMIT,
    CI_PIPELINE_ID: "55",
    CI_JOB_ID: "900",
  };
  return { ...server, state, env };
}

function diffOf({ path, previousPath = path, status }) {
  const flags = {
    new_file: status === "added",
    renamed_file: status === "renamed",
    deleted_file: status === "deleted",
  };
  return { old_path: previousPath, new_path: path, diff: "@@ -1 +1 @@\n-a\n+b\n", ...flags };
}

function jobOf({ name, status, conclusion, mayFail = false }, at) {
  return { id: 900 + at, name, stage: "test", status: STATUSES[conclusion ?? status], allow_failure: mayFail };
}

function noteOf({ id, author, body }) {
  return { id, body, author: USERS[author], system: false };
}
