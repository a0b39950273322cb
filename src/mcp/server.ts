import { INVALID_REQUEST, McpServer } from "@modelcontextprotocol/server";
import { StdioServerTransport, serveStdio } from "@modelcontextprotocol/server/stdio";
import { projectRootOf } from "../app/project.js";
import { packageVersion } from "../system/package.js";
import { createBuilds } from "./builds.js";
import { LONGEST_LINE, withoutHugeLines } from "./line-limit.js";
import { registerTools, type Scope } from "./tools.js";

const INSTRUCTIONS =
  "Call run_tests, then explain_finding for one finding of each cause, edit the code, and confirm with reproduce_finding.";

export function serve(flags: Partial<Scope>): void {
  const scope = { ...flags, project: projectRootOf(flags.project) };
  const closing = new AbortController();
  const builds = createBuilds(closing.signal);
  const input = process.stdin.pipe(withoutHugeLines(refuseLine));
  const transport = new StdioServerTransport(input);
  function refuseLine(): void {
    const message = `a message of more than ${LONGEST_LINE} bytes was ignored`;
    console.error(`whyfail: ${message}`);
    transport.send({ jsonrpc: "2.0", error: { code: INVALID_REQUEST, message } }).catch(() => {});
  }
  const createServer = (): McpServer => {
    const server = new McpServer({ name: "whyfail", version: packageVersion() }, { instructions: INSTRUCTIONS });
    registerTools(server, scope, builds);
    return server;
  };
  const connection = serveStdio(createServer, { transport });
  // The process ends by itself once its builds are stopped.
  const close = (): void => {
    closing.abort();
    process.stdin.unpipe(input);
    connection.close().catch(() => {});
  };
  input.once("end", close);
  process.stdin.on("error", close);
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.once(signal, close);
}
