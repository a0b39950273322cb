import type { Failure } from "../../../model/run.js";
import { findForeignFile } from "../../../readers/locate/foreign-path.js";
import { slashes } from "../../../text/paths.js";
import { mavenCommand } from "../reproduce.js";
import { withoutBoilerplate } from "./boilerplate.js";
import { type LogContext, logFailure } from "./context.js";
import { HELP_LINK } from "./goal-failure.js";

/** `  The project shop:api:1.0 (/src/api/pom.xml) has 1 error` */
const PROJECT = /^\s*The project (?:\S+ )? ?\((.+)\) has \d+ errors?$/;
// ` @ line 12, column 5`. The file is named too when the mistake is not in the project's own POM.
const POSITION = / @ (?:[^\s,]+, )?(?:([^,@]{1,1000}\.xml), )?line (\d+), column (\d+)\s*$/;
// Maven 4 reports a module's malformed POM as a problem of its parent.
const PARSER_POSITION = / at \[row,col,system-id\]: \[(\d+),(\d+),"([^"]+)"\]$/;
const UNRESOLVED = /^Non-resolvable (?:parent|import) POM/;

/** The failures of a build in which Maven could not read the POMs, and so built nothing. */
export function pomFailures(context: LogContext, lines: string[]): Failure[] {
  const problems: { pom: string; text: string }[] = [];
  let pom = "";
  for (const line of lines.slice(1).map((text) => text.replace(HELP_LINK, ""))) {
    const last = problems.at(-1);
    const project = PROJECT.exec(line);
    if (project) pom = project[1] ?? "";
    else if (/^ {4}\S/.test(line)) problems.push({ pom, text: line.trim() });
    else if (last && line.trim() && !/^\s*at \w|^(?:org\.apache|Caused by)/.test(line)) last.text += ` ${line.trim()}`;
  }
  const failures = problems.map((problem) => pomFailure(context, problem));
  // A parent's mistake is listed again for each of its children.
  return [
    ...new Map(
      failures.map((failure) => [JSON.stringify([failure.location ?? failure.modulePath, failure.message]), failure]),
    ).values(),
  ];
}

function pomFailure(context: LogContext, { pom, text }: { pom: string; text: string }): Failure {
  const { projectRoot, modules } = context.reactor;
  const { path = pom, line, column, stated } = splitPosition(text);
  const file = findForeignFile(projectRoot, path);
  const module = modules.find((candidate) => candidate.pom === file) ?? context.defaultModule;
  // Strips the folder that the build ran in, which may be on another machine.
  const ownFile = findForeignFile(projectRoot, pom);
  const message =
    ownFile && slashes(pom).endsWith(`/${ownFile}`) ? stated.replaceAll(pom.slice(0, -ownFile.length), "") : stated;
  const kind = UNRESOLVED.test(message) ? "dependency" : "build";
  return logFailure(context, { module, project: file && module.name, lines: [] }, kind, {
    mavenPhase: "validate",
    testClass: file ?? "pom.xml",
    message: kind === "dependency" ? withoutBoilerplate(message) : message,
    location: file && line ? { file, line: Number(line), column: Number(column) } : undefined,
    reproduce: mavenCommand(context, undefined, ["validate"], module.profiles.at(-1)),
    idWords: ["pom", kind],
    // The rest of the message changes once Maven has cached the miss.
    identity: kind === "dependency" ? [message.split(": ", 1)[0] ?? ""] : undefined,
    output: undefined,
  });
}

function splitPosition(text: string): { stated: string; path?: string; line?: string; column?: string } {
  const parser = PARSER_POSITION.exec(text);
  if (parser) {
    const stated = text.slice(Math.max(0, text.indexOf("Non-parseable POM")), parser.index);
    return { stated, line: parser[1], column: parser[2], path: parser[3] };
  }
  const position = POSITION.exec(text);
  return {
    stated: text.slice(0, position?.index).replace(/ @$/, "").trim(),
    path: position?.[1],
    line: position?.[2],
    column: position?.[3],
  };
}
