import type { Host, HostOptions } from "./host.js";

export type HostName = "github" | "gitlab";

/** Each client library is loaded only when its service is asked for. */
export async function connect(name: HostName, options: HostOptions): Promise<Host> {
  return name === "github"
    ? (await import("./github.js")).connectGithub(options)
    : (await import("./gitlab.js")).connectGitlab(options);
}
