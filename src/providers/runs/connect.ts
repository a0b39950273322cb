// Connects to the server of a repository, with the login that the user has there.
import { WhyfailError } from "../../system/errors.js";
import { githubApi } from "../address.js";
import { createClient } from "../client.js";
import { githubHeaders } from "../github.js";
import { diagnosticOf, type Env } from "../host.js";
import { type Limits, Refusal } from "../http.js";
import { githubRuns } from "./github.js";
import { gitlabRuns } from "./gitlab.js";
import { findToken, howToLogIn } from "./login.js";
import type { FindRuns, Repository } from "./model.js";
import { urlOf } from "./servers.js";

/** A person is waiting for this answer, so the limits are longer than for a job's comment. */
const PATIENCE = { requestMs: 20_000, longestWaitMs: 30_000 };

export interface Connection {
  /** Throws a `WhyfailError`. */
  findRuns: FindRuns;
  token?: string;
  /** What to do about a login that is missing or too weak. */
  loginHint: string;
}

export function connectToRuns(
  repository: Repository,
  env: Env,
  hooks: Pick<Limits, "signal" | "onRateLimit">,
): Connection {
  const { service, server } = repository;
  const { host } = new URL(server);
  const token = findToken(repository, env);
  const loginHint = howToLogIn(service, host);
  const limits = { ...PATIENCE, ...hooks };
  const find =
    service === "github"
      ? githubRuns(createClient(apiOf(repository, env), githubHeaders(token), limits), repository)
      : gitlabRuns(
          createClient(apiOf(repository, env), token ? { authorization: `Bearer ${token}` } : {}, limits),
          repository,
        );
  const findRuns: FindRuns = (target) =>
    find(target).catch((error) => {
      hooks.signal?.throwIfAborted();
      throw errorOf(error, repository, token !== undefined);
    });
  return { findRuns, token, loginHint };
}

/** The repository is not there, or not for this user. */
export class NotVisible extends WhyfailError {}

function errorOf(error: unknown, { service, server, path }: Repository, hasLogin: boolean): WhyfailError {
  const { host } = new URL(server);
  const { code, message } = diagnosticOf(error, "runs");
  const status = error instanceof Refusal ? (error.status ?? 0) : 0;
  const what = `cannot read the CI runs of ${path} on ${host}`;
  const logIn = howToLogIn(service, host);
  if (code === "rate_limited") return new WhyfailError(`${what}: ${message}`, hasLogin ? "Try again later." : logIn);
  if (code === "insufficient_permissions" || code === "not_found") {
    if (!hasLogin) return new NotVisible(`${what} without a login (HTTP ${status})`, logIn);
    if (status === 403) return new NotVisible(`${what}: the token may not (HTTP 403)`, logIn);
    const hint = code === "not_found" ? "Check the address, and that your login there can see the repository." : logIn;
    return new NotVisible(`${what}: ${message}`, hint);
  }
  const hint =
    status >= 300 && status < 400
      ? `A token follows no redirect. If the repository has moved, use its new address.${hasLogin ? "" : ` ${logIn}`}`
      : "Check the address and the network, and try again.";
  return new WhyfailError(`${what}: ${message}`, hint);
}

/** A job's environment knows where the API of its own server is. */
export function apiOf({ service, server }: Repository, env: Env): string {
  const [own, api] =
    service === "github" ? [env.GITHUB_SERVER_URL, env.GITHUB_API_URL] : [env.CI_SERVER_URL, env.CI_API_V4_URL];
  if (api && urlOf(own)?.host === new URL(server).host) return api;
  return service === "github" ? githubApi(server) : `${server}/api/v4`;
}
