import { chmodSync } from "node:fs";
import { delimiter, join } from "node:path";
import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { folderWith } from "../../support/folders.js";
import { HEAD, TOKEN } from "../server.js";
import { startGithub } from "./github.js";
import { services } from "./services.js";
import { failed, onMain, passed, recorded, SIGNATURE, why } from "./world.js";

const RED = [{ jobs: [failed("test")] }];
const hasToken = ({ headers }) => JSON.stringify(headers).includes(TOKEN);
const testsOf = ({ findings }) => findings.map(({ testName }) => testName);

/** As gh 2.102 and glab 1.91 were seen to: a token in a variable, or set for no host, is given for any host. */
function withLogin(host, anyHost = "") {
  const script = `#!/bin/sh
case "$*" in auth\\ credential-helper*) echo '{"type":"error"}'; exit;; esac
for host; do :; done
[ "$host" = '${host}' ] && stored=${TOKEN} || stored=${anyHost}
echo "\${GH_ENTERPRISE_TOKEN:-\${GITLAB_TOKEN:-$stored}}"`;
  const bin = folderWith({ gh: script, glab: script });
  for (const name of ["gh", "glab"]) chmodSync(join(bin, name), 0o755);
  return { PATH: bin + delimiter + process.env.PATH };
}

describe.each(services)("the token for $name", ({ start, token, tool }) => {
  test("follows no redirect, and the signed address is not shown", async () => {
    const host = await start(RED);
    const report = await why(host, host.links.run);
    expect([host.requests.every(hasToken), host.store.requests.map(hasToken)]).toEqual([true, [false]]);
    expect(JSON.stringify(report)).not.toContain(SIGNATURE);
  });

  test("does not follow the API to another server either", async () => {
    const host = await start(RED);
    host.spoil(/./, { status: 301, body: "", headers: { location: `${host.store.origin}/moved?sig=${SIGNATURE}` } });
    await expect(why(host, host.links.run)).rejects.toMatchObject({ hint: expect.stringContaining("moved") });
    expect(host.store.requests).toEqual([]);
  });

  test("goes to no host that only a link names, and the error says how to log in", async () => {
    const host = await start(RED);
    const env = { ...withLogin("other.example"), GH_TOKEN: TOKEN, GITHUB_TOKEN: TOKEN, [token]: TOKEN };
    await expect(why({ env }, host.links.run)).rejects.toMatchObject({
      hint: expect.stringContaining(`${tool} auth login`),
    });
    expect(host.requests.length).toBeGreaterThan(0);
    expect(host.requests.some(hasToken)).toBe(false);
  });

  test(`is that of ${tool}, and is removed from a log`, async () => {
    const output = recorded("total-fails").replaceAll("assert 3 == 4", `assert '${TOKEN}' == 4`);
    const host = await start([{ jobs: [failed("test", "passes", { output })] }]);
    const report = await why(
      { env: { ...host.env, [token]: "", ...withLogin(new URL(host.origin).host) } },
      host.links.run,
    );
    expect(testsOf(report)).toEqual(["test_total"]);
    expect(JSON.stringify(report)).not.toContain(TOKEN);
  });
});

test("a login of gh is enough to name a host", async () => {
  const host = await startGithub(RED);
  expect(testsOf(await why({ env: withLogin(new URL(host.origin).host) }, host.links.run))).toEqual(["test_total"]);
});

test("a token that glab holds for no host in particular goes to no host of a link", async () => {
  const host = await services[1].start(RED);
  await expect(why({ env: withLogin("other.example", TOKEN) }, host.links.run)).rejects.toThrow("without a login");
  expect(host.requests.some(hasToken)).toBe(false);
});

test("without a login, a public repository's failed jobs are shown, with how to get their logs", async () => {
  const host = await startGithub(RED, { isPublic: true });
  const { result, text } = await why({ env: {} }, host.links.run);
  expect([result, text]).toEqual(["failed", expect.stringContaining("gh auth login")]);
});

describe.each(services)("a fault of $name", ({ start, logs, logOf }) => {
  test("that passes is outlasted: a rate limit, a 502, an address that ran out", async () => {
    const host = await start(RED);
    host.spoil(/jobs$/, { status: 429, body: "", headers: { "retry-after": "0" } }, { times: 2 });
    host.spoil(logs, { status: 502, body: "" }, { times: 1 });
    host.store.spoil(/./, { status: 403, body: "" }, { times: 1 });
    expect(testsOf(await why(host, host.links.run))).toEqual(["test_total"]);
  });

  test("a download that breaks off is begun again, and the second time what came is used", async () => {
    const log = logOf({ ...failed("test"), run: { sha: HEAD } });
    const breakAt = (words) => (response) => response.write(log.slice(0, log.indexOf(words)), () => response.destroy());
    const host = await start(RED);
    host.store.spoil(/./, breakAt("collected"), { times: 1 });
    expect(testsOf(await why(host, host.links.run))).toEqual(["test_total"]);
    host.store.spoil(/./, breakAt("collected"));
    expect(await why(host, host.links.run)).toMatchObject({
      result: "failed",
      notes: expect.stringContaining("broke off"),
    });
  });

  test("a log that comes gzipped is unpacked", async () => {
    const packed = gzipSync(logOf({ ...failed("test"), run: { sha: HEAD } }));
    const log = (response) => response.writeHead(200, { "content-encoding": "gzip" }).end(packed);
    const host = await start([{ jobs: [failed("test", "passes", { log })] }]);
    expect(testsOf(await why(host, host.links.run))).toEqual(["test_total"]);
  });

  test("a rate limit of an hour is not waited for, nor asked again for each job", async () => {
    const host = await start([{ jobs: Array.from({ length: 12 }, (_, at) => failed(`test ${at}`)) }]);
    host.spoil(logs, { status: 429, body: "", headers: { "retry-after": "3600" } });
    expect(await why(host, host.links.run)).toMatchObject({
      result: "failed",
      notes: expect.stringContaining("rate limit"),
    });
    expect(host.requests.filter(({ line }) => logs.test(line)).length).toBeLessThanOrEqual(4);
  });

  test("a refused token is named, and not shown", async () => {
    const host = await start([...RED, onMain([passed("test")])]);
    host.spoil(/./, { status: 401, body: { message: `Bad credentials: ${TOKEN}` } });
    await expect(why(host, host.links.pull)).rejects.toThrow(/: the token is invalid or has expired \(HTTP 401\)$/);
  });

  test("logs are read a few at a time", async () => {
    let [open, most] = [0, 0];
    const log = (response) => {
      most = Math.max(most, ++open);
      setTimeout(() => response.end("no", () => --open), 20);
    };
    const host = await start([
      { jobs: Array.from({ length: 12 }, (_, at) => failed(`test ${at}`, "passes", { log })) },
    ]);
    const progress = [];
    await why(host, host.links.run, { onProgress: (text) => progress.push(text) });
    expect([most <= 4, progress.at(-1)]).toEqual([true, "Reading 12 jobs: 12 done"]);
  });
});
