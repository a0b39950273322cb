// Where a service's API is.

/** github.com, and the tenants that GitHub itself hosts. */
export function isHostedGithub(host: string): boolean {
  return host === "github.com" || /^[\w-]+\.ghe\.com$/.test(host);
}

export function githubApi(server: string): string {
  const host = URL.canParse(server) ? new URL(server).host : "";
  return isHostedGithub(host) ? `https://api.${host}` : `${server.replace(/\/$/, "")}/api/v3`;
}
