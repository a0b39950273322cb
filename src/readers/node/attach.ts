// Attaches probe/node to a command, and hands its events to a session for each start of the tool.
import { join } from "node:path";
import type { Command } from "../../model/command.js";
import type { Attachment, AttachRequest } from "../../model/runner.js";
import type { Call } from "../../model/script.js";
import { isCoverageLine } from "./coverage.js";
import { withProbe } from "./node-options.js";
import { addLine } from "./printed-run.js";
import type { ProbeEvent } from "./probe-events.js";
import { openSession, type Session } from "./session.js";
import type { NodeTool } from "./tool.js";

/** What Node prints as it crashes, as when it runs out of memory. */
const CRASH_LINE = /^FATAL ERROR: .*|^Segmentation fault.*/;

export function attachProbe(nodeTool: NodeTool, given: Command, request: AttachRequest): Attachment | undefined {
  const command = withProbe(given, request);
  if (!command) return undefined;
  const sessions: Session[] = [];
  const byId = new Map<number, Session>();
  const taken = new Set<Call>();
  let crashLine: string | undefined;
  let unread = 0;
  const coverage: string[] = [];

  function add(event: ProbeEvent): void {
    if (event.type === "launch") {
      // One process may start its tool again.
      byId.get(event.session)?.close();
      byId.set(event.session, sessions[sessions.push(openSession(nodeTool, event, request, taken)) - 1] as Session);
    } else if (event.type === "exit") byId.get(event.session)?.close(event, crashLine);
    else byId.get(event.session)?.add(event);
  }

  return {
    command,
    events: {
      path: join(request.scratch(), `${nodeTool.name}-events`),
      onLine(line) {
        try {
          add(JSON.parse(line));
        } catch {
          unread += 1;
        }
      },
    },
    onLine(line) {
      crashLine ??= CRASH_LINE.exec(line)?.[0];
      if ((line.includes("|") || line.startsWith("ERROR: ")) && isCoverageLine(line)) addLine(coverage, line);
    },
    finish({ exitStatus }) {
      for (const session of sessions) session.close(undefined, crashLine);
      sessions.findLast((it) => it.isMeasured)?.addCoverage(exitStatus === 0 ? "" : coverage.join("\n"));
      if (unread > 0) sessions.at(-1)?.noteUnread(unread);
      // In a workspace, one package with a match is enough.
      if (!sessions.some((it) => it.hasMatch())) sessions.some((it) => it.refuseEmptyPattern());
    },
  };
}
