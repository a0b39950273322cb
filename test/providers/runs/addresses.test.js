// The public services are never contacted: their addresses are checked here, on functions that touch no network.
import { describe, expect, test } from "vitest";
import { parseRemote } from "../../../src/providers/runs/checkout.ts";
import { apiOf } from "../../../src/providers/runs/connect.ts";
import { parseLink } from "../../../src/providers/runs/link.ts";
import { findToken } from "../../../src/providers/runs/login.ts";
import { folderWith } from "../../support/folders.js";

const NO_TOOLS = { PATH: folderWith() };

describe("a link", () => {
  test.each([
    ["https://github.com/a/b/actions/runs/1?pr=2", "https://api.github.com", "a/b", { kind: "run", id: 1 }],
    ["http://www.github.com/a/b.js/actions/runs/1/attempts/2", "https://api.github.com", "a/b.js", { attempt: 2 }],
    ["github.com/a/b/actions/runs/1/job/3#step:4:5", "https://api.github.com", "a/b", { kind: "job", id: 3 }],
    ["https://acme.ghe.com/a/b/pull/7/files", "https://api.acme.ghe.com", "a/b", { kind: "pull", id: 7 }],
    ["http://git.example:81/a/b/runs/3", "http://git.example:81/api/v3", "a/b", { kind: "job", id: 3 }],
    ["https://github.com@git.example/a/b/pull/7", "https://git.example/api/v3", "a/b", { kind: "pull" }],
    ["http://gitlab.com/a/b/c/-/pipelines/1", "https://gitlab.com/api/v4", "a/b/c", { kind: "run", id: 1 }],
    ["https://git.example/a/b/-/merge_requests/7/diffs", "https://git.example/api/v4", "a/b", { kind: "pull", id: 7 }],
  ])("%s", (link, api, path, target) => {
    const parsed = parseLink(link, {});
    expect({ ...parsed, api: apiOf(parsed.repository, {}) }).toMatchObject({ api, repository: { path }, target });
  });

  test("cannot take TLS away from a server that the environment names", () => {
    const env = { GITHUB_SERVER_URL: "https://git.example" };
    expect(parseLink("http://git.example/a/b/pull/7", env).repository.server).toBe("https://git.example");
  });

  test.each(["build.log", "https://github.com/a/b", "file:///a/b/pull/7", "https://store.example/log?sig=secret"])(
    "is not %s",
    (link) => expect(() => parseLink(link, {})).toThrow(`${link.split("?")[0]} is not a link to a CI run`),
  );
});

test.each([
  ["git@github.com:a/b.git", {}, "github https://github.com a/b"],
  ["git@github.com-work:a/b.git", {}, "github https://github.com a/b"],
  ["ssh://git@ssh.github.com:443/a/b", {}, "github https://github.com a/b"],
  ["https://ann:secret@gitlab.com/a/b/c.git/", {}, "gitlab https://gitlab.com a/b/c"],
  ["git@gitlab.example:a/b.git", {}, "gitlab https://gitlab.example a/b"],
  [
    "ssh://git@git.example:22/a/b.git",
    { GITLAB_HOST: "http://git.example:81/lab" },
    "gitlab http://git.example:81/lab a/b",
  ],
  ["https://git.example/a/b", { GH_HOST: "git.example" }, "github https://git.example a/b"],
  ["https://git.example/a/b", {}, ""],
  ["../shop.git", {}, ""],
  ["C:\\src\\shop", {}, ""],
])("the remote %s", (remote, env, expected) => {
  expect(Object.values(parseRemote(remote, { ...NO_TOOLS, ...env }) ?? {}).join(" ")).toBe(expected);
});

test.each([
  ["github", "github.com", {}, "gh"],
  ["github", "acme.ghe.com", {}, "gh"],
  ["github", "github.com.example", {}, undefined],
  ["github", "git.example", { GH_HOST: "git.example" }, "enterprise"],
  ["github", "git.example:81", { GH_HOST: "git.example" }, undefined],
  ["github", "git.example", { GITHUB_SERVER_URL: "https://git.example", GH_ENTERPRISE_TOKEN: "" }, "gh"],
  ["github", "github.com", { GITHUB_SERVER_URL: "https://git.example" }, undefined],
  ["gitlab", "gitlab.com", {}, "lab"],
  ["gitlab", "gitlab.com", { CI_SERVER_URL: "https://git.example" }, undefined],
  ["gitlab", "git.example", { CI_SERVER_URL: "https://git.example" }, "lab"],
  ["gitlab", "git.example", { GH_HOST: "git.example" }, undefined],
])("the token for %s at %s with %j is %s", (service, host, more, token) => {
  const env = { ...NO_TOOLS, GH_TOKEN: "gh", GH_ENTERPRISE_TOKEN: "enterprise", GITLAB_TOKEN: "lab", ...more };
  expect(findToken({ service, server: `https://${host}`, path: "a/b" }, env)).toBe(token);
});
