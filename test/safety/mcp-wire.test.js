// What the MCP server writes, line by line, where a client library would hide it.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { expect, test } from "vitest";
import { soon, withWrapper } from "../agents/server.js";
import { bin, environment } from "../support/cli.js";

function startServer(cwd) {
  const server = spawn(process.execPath, [bin, "mcp"], { cwd, env: environment(), stdio: ["pipe", "pipe", "ignore"] });
  const heard = [];
  createInterface(server.stdout).on("line", (line) => heard.push(JSON.parse(line)));
  const send = (message) => server.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
  const clientInfo = { name: "test", version: "1" };
  send({ id: 1, method: "initialize", params: { protocolVersion: "2025-11-25", capabilities: {}, clientInfo } });
  send({ method: "notifications/initialized" });
  const reply = (id) => soon(() => expect(heard.map((it) => it.id)).toContain(id));
  return { heard, send, reply, close: () => server.stdin.end() && once(server, "close") };
}

test("a cancelled request gets no more messages while its build stops", async () => {
  const cwd = withWrapper("trap 'sleep 1.5; touch ended; exit' TERM; touch began; sleep 60 & wait");
  const { heard, send, reply, close } = startServer(cwd);
  send({ id: 2, method: "tools/call", params: { name: "run_tests", arguments: {}, _meta: { progressToken: "a" } } });
  await soon(() => expect(existsSync(join(cwd, "began"))).toBe(true));
  send({ method: "notifications/cancelled", params: { requestId: 2 } });
  send({ id: 3, method: "ping" });
  await reply(3);
  await soon(() => expect(existsSync(join(cwd, "ended"))).toBe(true));
  await close();
  expect(heard.map(({ method }) => method)).toContain("notifications/progress");
  expect(heard.at(-1).id).toBe(3);
});

test("a huge line gets an error, and the server goes on", async () => {
  const { heard, send, reply, close } = startServer(withWrapper(""));
  send({ id: 2, method: "ping", params: { filler: "x".repeat(12 * 1024 * 1024) } });
  send({ id: 3, method: "ping" });
  await reply(3);
  expect(heard).toContainEqual({
    jsonrpc: "2.0",
    error: { code: -32600, message: expect.stringContaining("ignored") },
  });
  expect(await close()).toEqual([0, null]);
});
