import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { afterAll, expect, vi } from "vitest";
import { bin, environment } from "../support/cli.js";
import { folderWith } from "../support/folders.js";
import { pom } from "../support/reports.js";

const clients = [];
afterAll(() => Promise.all(clients.map((client) => client.close())));

export const connect = (...words) => connectWith({}, ...words);

/** Starts a server in another folder than its project. Once it has listed the tools, the client checks each result. */
export async function connectWith(env, project, ...flags) {
  const client = new Client({ name: "test", version: "1" });
  clients.push(client);
  const args = [bin, "mcp", "--project", project, ...flags];
  await client.connect(
    new StdioClientTransport({
      command: process.execPath,
      args,
      cwd: folderWith(),
      env: environment({ NODE_EXTRA_CA_CERTS: undefined, ...env }),
    }),
  );
  const { tools } = await client.listTools();
  const call = (name, input = {}, options = { timeout: 250_000 }) =>
    client.callTool({ name, arguments: input }, options);
  const result = async (...request) => {
    const { isError, content, structuredContent } = await call(...request);
    expect(isError, content[0].text).toBeFalsy();
    expect(JSON.parse(content[0].text)).toEqual(structuredContent);
    return structuredContent;
  };
  const error = async (...request) => {
    const { isError, content } = await call(...request);
    expect(isError).toBe(true);
    return content[0].text;
  };
  return { client, tools, call, result, error };
}

/** A Maven project whose wrapper is this script. */
export function withWrapper(script, files = {}) {
  const project = folderWith({ "pom.xml": pom("shop"), ...files });
  writeFileSync(join(project, "mvnw"), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  return project;
}

export const soon = (check) => vi.waitFor(check, { timeout: 60_000 });

/** A project whose first build goes on until it is stopped, and whose later ones fail at once. */
export function withSlowBuild() {
  const project = withWrapper("[ -e pid ] && exit 3\necho $$ > draft && mv draft pid\nexec sleep 200");
  const started = () => soon(() => Number(readFileSync(join(project, "pid"), "utf8")));
  const stopped = async () => {
    const pid = await started();
    await soon(() => expect(() => process.kill(pid, 0)).toThrow());
  };
  return { project, started, stopped };
}
