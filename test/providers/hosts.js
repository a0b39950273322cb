import { startGithub } from "./github.js";
import { startGitlab } from "./gitlab.js";

/** For tests that hold for both services. The patterns match the requests for each thing. */
export const hosts = [
  {
    name: "github",
    start: startGithub,
    token: "GITHUB_TOKEN",
    update: "PATCH",
    files: /files$/,
    checks: /check-runs$/,
  },
  { name: "gitlab", start: startGitlab, token: "GITLAB_TOKEN", update: "PUT", files: /diffs$/, checks: /\/jobs$/ },
];
