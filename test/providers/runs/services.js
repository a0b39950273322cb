import * as github from "./github.js";
import * as gitlab from "./gitlab.js";

/** For tests that hold for both. `job` writes the name of a job of a matrix. */
export const services = [
  {
    name: "github",
    start: github.startGithub,
    logOf: github.logOf,
    job: (values) => `test (${values})`,
    tool: "gh",
    token: "GH_ENTERPRISE_TOKEN",
    logs: /logs$/,
  },
  {
    name: "gitlab",
    start: gitlab.startGitlab,
    logOf: gitlab.logOf,
    job: (values) => `test: [${values}]`,
    tool: "glab",
    token: "GITLAB_TOKEN",
    logs: /trace$/,
  },
];
