// The servers that the environment names.
import { isHostedGithub } from "../address.js";
import type { HostName } from "../connect.js";
import type { Env } from "../host.js";

const VARIABLES = { github: ["GH_HOST", "GITHUB_SERVER_URL"], gitlab: ["GITLAB_HOST", "CI_SERVER_URL"] };

export function isPublic(service: HostName, host: string): boolean {
  return service === "github" ? isHostedGithub(host) : host === "gitlab.com";
}

/** A variable holds an address, or only a host. */
export function urlOf(value: string | undefined): URL | undefined {
  const address = value?.includes("://") ? value : `https://${value}`;
  return value && URL.canParse(address) ? new URL(address) : undefined;
}

export function namedServers(service: HostName, env: Env): URL[] {
  return VARIABLES[service].flatMap((name) => urlOf(env[name]) ?? []);
}

/** Splits an address into its server's and the rest. */
export function serverOf(service: HostName, url: URL, env: Env): { server: string; path: string } {
  const bare = url.hostname.replace(/^www\./, "");
  if (isPublic(service, bare) && !url.port) return { server: `https://${bare}`, path: url.pathname };
  // A link must not downgrade a server that is known to use TLS.
  const needsTls = VARIABLES[service].some(
    (it) => env[it]?.startsWith("https://") && urlOf(env[it])?.host === url.host,
  );
  const folder = namedServers(service, env)
    .filter(({ host }) => host === url.host)
    .map(({ pathname }) => pathname.replace(/\/$/, ""))
    .find((it) => it && url.pathname.startsWith(`${it}/`));
  return {
    server: `${needsTls ? "https:" : url.protocol}//${url.host}${folder ?? ""}`,
    path: url.pathname.slice(folder?.length),
  };
}
