// Finds where the CI runs of a checkout's branch are, from its Git remotes.
import { WhyfailError } from "../../system/errors.js";
import { ask, gitIn } from "../../system/git.js";
import type { HostName } from "../connect.js";
import type { Env } from "../host.js";
import { findToken } from "./login.js";
import type { Repository, Target } from "./model.js";
import { isPublic, namedServers, serverOf } from "./servers.js";

const SERVICES: HostName[] = ["github", "gitlab"];
const USE_LINK = "Give the run's link instead: whyfail why LINK";

export interface Place {
  repository: Repository;
  target: Target;
}

/** The likeliest place first. A fork's pull request runs in the repository of the `upstream` remote. */
export async function placesOfCheckout(projectRoot: string, env: Env): Promise<[Place, ...Place[]]> {
  const git = gitIn(projectRoot);
  const maybe = (...args: string[]): Promise<string> => ask(git, args).catch(() => "");
  const sha = await maybe("rev-parse", "--verify", "HEAD");
  if (!sha) throw new WhyfailError(`${projectRoot} is in no Git repository with a commit`, USE_LINK);
  const branch = await maybe("symbolic-ref", "--short", "HEAD");
  const config = (key: string): Promise<string> => maybe("config", "--get", key);
  const [remotes, tracked, trackedSha, ...preferred] = await Promise.all([
    maybe("remote").then((names) => names.split("\n").filter(Boolean)),
    config(`branch.${branch}.merge`),
    maybe("rev-parse", "--verify", "@{upstream}"),
    config(`branch.${branch}.pushRemote`),
    config("remote.pushDefault"),
    config(`branch.${branch}.remote`),
  ]);
  const repositoryOf = async (name: string) => parseRemote(await maybe("remote", "get-url", "--", name), env);
  const name = [...preferred, "origin", ...remotes].find((it) => remotes.includes(it));
  if (!name) throw new WhyfailError("this repository has no remote", USE_LINK);
  const own = await repositoryOf(name);
  if (!own) {
    const hint = "Name its host in GH_HOST or GITLAB_HOST, log in to it with gh or glab, or give the run's link.";
    throw new WhyfailError(`the remote ${name} is not known to be on GitHub or GitLab`, hint);
  }
  // `gh pr checkout` and `glab mr checkout` leave the branch tracking such a ref.
  const pull = /^refs\/(?:pull|merge-requests)\/(\d+)\//.exec(tracked)?.[1];
  if (pull) return [{ repository: own, target: { kind: "pull", id: Number(pull) } }];
  if (!branch) return [{ repository: own, target: { kind: "commit", sha } }];
  const upstream = name !== "upstream" && remotes.includes("upstream") ? await repositoryOf("upstream") : undefined;
  // A branch may track the one that it started from, whose runs count only while both are at the same commit.
  const names = new Set([branch, trackedSha === sha ? tracked.replace("refs/heads/", "") : branch]);
  return [...names].flatMap((name): Place[] => [
    ...(upstream ? [{ repository: upstream, target: { kind: "branch" as const, name, fork: own.path } }] : []),
    { repository: own, target: { kind: "branch", name } },
  ]) as [Place, ...Place[]];
}

export function parseRemote(remote: string, env: Env): Repository | undefined {
  const address = remote.includes("://") ? remote : remote.replace(/^((?:[^@/]+@)?[^:/]{2,}):\/?/, "ssh://$1/");
  const url = URL.canParse(address) ? new URL(address) : undefined;
  if (!url?.hostname) return undefined;
  const candidates = SERVICES.flatMap((service) => {
    const { server, path } = serverOf(service, pagesOf(url, service, env), env);
    const name = /^\/([\w.-]+(?:\/[\w.-]+)+)$/.exec(path.replace(/(?:\.git)?\/?$/, ""))?.[1];
    return name ? [{ service, server, path: name }] : [];
  });
  const hostOf = ({ server }: Repository): string => new URL(server).host;
  return (
    candidates.find((it) => isPublic(it.service, hostOf(it))) ??
    candidates.find((it) => namedServers(it.service, env).some(({ host }) => host === hostOf(it))) ??
    candidates.find((it) => findToken(it, env)) ??
    candidates.find((it) => hostOf(it).includes(it.service))
  );
}

/** The web address behind an SSH remote. */
function pagesOf(url: URL, service: HostName, env: Env): URL {
  if (/^https?:$/.test(url.protocol)) return url;
  // Both services have a second host name for SSH over port 443, and people add a suffix to choose a key in
  // ~/.ssh/config.
  const hostname = url.hostname.toLowerCase().replace(/^(?:ssh\.|altssh\.)?(git(?:hub|lab)\.com)(?:-[\w-]+)?$/, "$1");
  const named = namedServers(service, env).find((it) => it.hostname === hostname);
  return new URL((named?.href.replace(/\/$/, "") ?? `https://${hostname}`) + url.pathname);
}
