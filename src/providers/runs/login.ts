// Finds the token for a host. A link can name any host, so each token goes only to the host that it is for.
import { tmpdir } from "node:os";
import spawn from "cross-spawn";
import type { HostName } from "../connect.js";
import type { Env } from "../host.js";
import type { Repository } from "./model.js";
import { isPublic, namedServers, urlOf } from "./servers.js";

const GITHUB_TOKENS = ["GH_TOKEN", "GITHUB_TOKEN"];
const ENTERPRISE_TOKENS = ["GH_ENTERPRISE_TOKEN", "GITHUB_ENTERPRISE_TOKEN"];
const GITLAB_TOKENS = ["GITLAB_TOKEN", "GITLAB_ACCESS_TOKEN", "OAUTH_TOKEN"];
/** Long enough to unlock a keyring. */
const TOOL_MS = 30_000;

export function findToken({ service, server, path }: Repository, env: Env): string | undefined {
  const { host } = new URL(server);
  const first = (names: string[]): string | undefined => names.map((name) => env[name]?.trim()).find(Boolean);
  const named = namedServers(service, env).map((it) => it.host);
  if (service === "gitlab") {
    const isOwnHost = named.includes(host) || (named.length === 0 && isPublic(service, host));
    return (isOwnHost ? first(GITLAB_TOKENS) : undefined) ?? glabToken(host, `${server}/${path}`, isOwnHost, env);
  }
  // In a workflow, GITHUB_TOKEN is that of the workflow's own server.
  const workflowHost = urlOf(env.GITHUB_SERVER_URL)?.host ?? host;
  const usual = workflowHost === host ? GITHUB_TOKENS : [];
  const stored = (): string | undefined => tokenIn(ask("gh", ["auth", "token", "--hostname", host], env));
  if (isPublic(service, host)) return first(isPublic(service, workflowHost) ? GITHUB_TOKENS : []) ?? stored();
  return named.includes(host) ? (first(ENTERPRISE_TOKENS) ?? stored() ?? first(usual)) : stored();
}

function glabToken(host: string, repository: string, isOwnHost: boolean, env: Env): string | undefined {
  const tokenOf = (name: string) => tokenIn(ask("glab", ["config", "get", "token", "--host", name], env));
  const token = renewedToken(host, repository, env) ?? tokenOf(host);
  // glab gives a token that was set for no host in particular to any host that is asked for.
  return isOwnHost || (token && token !== tokenOf("no-such-host.invalid")) ? token : undefined;
}

/** `credential-helper` also renews an OAuth token. It is a hidden command, and exits with 0 on errors too. */
function renewedToken(host: string, repository: string, env: Env): string | undefined {
  try {
    const { instance_url, token } = JSON.parse(ask("glab", ["auth", "credential-helper", "--repo", repository], env));
    return (urlOf(instance_url)?.host ?? host) === host ? tokenIn(token.token) : undefined;
  } catch {
    return undefined;
  }
}

/**
 * Runs gh or glab without the token variables, which both would return for any host, and outside the project, whose
 * configuration must not apply.
 */
function ask(program: string, args: string[], env: Env): string {
  const hidden = [...GITHUB_TOKENS, ...ENTERPRISE_TOKENS, ...GITLAB_TOKENS, "CI_JOB_TOKEN"];
  const rest = Object.fromEntries(Object.entries(env).filter(([name]) => !hidden.includes(name)));
  const { status, stdout } = spawn.sync(program, args, {
    cwd: tmpdir(),
    env: { ...rest, GH_NO_UPDATE_NOTIFIER: "1", GLAB_CHECK_UPDATE: "false" },
    encoding: "utf8",
    stdio: ["ignore", "pipe", "ignore"],
    timeout: TOOL_MS,
  });
  return status === 0 ? stdout : "";
}

function tokenIn(output: string): string | undefined {
  return /^[!-~]+$/.exec(output.trim())?.[0];
}

export function howToLogIn(service: HostName, host: string): string {
  const isHosted = isPublic(service, host);
  const login = `\`${service === "github" ? "gh" : "glab"} auth login${isHosted ? "" : ` --hostname ${host}`}\``;
  const variables = {
    github: isHosted ? "GH_TOKEN" : `GH_HOST=${host} and GH_ENTERPRISE_TOKEN`,
    gitlab: isHosted ? "GITLAB_TOKEN" : `GITLAB_HOST=${host} and GITLAB_TOKEN`,
  }[service];
  return `Run ${login}, or set ${variables} to a token with ${service === "github" ? "actions: read" : "the read_api scope"}.`;
}
