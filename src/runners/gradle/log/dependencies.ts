import { join } from "node:path";
import type { Location } from "../../../model/report.js";
import { readSource } from "../../../system/read-text.js";
import { groupBy, unique } from "../../../text/order.js";
import type { Build } from "../build.js";
import { scriptsOf } from "../layout.js";

const MISSING = /^Could not (?:find|resolve|download) (?:\S+ \()?([\w.-]+:[\w.-]+(?::[^\s)]*?)?)\)?[.:]?(?: |$)/;
const PLUGIN = /^Plugin \[id: '([^']+)'.*\] was not found/;
const LISTING = /^\s*(?:Searched in |Required by:|- (?:https?|file):|(?:root )?project |unspecified)/;

/** The dependencies and plugins that Gradle could not resolve, each with Gradle's message. */
export function unresolved(messageLines: string[]): { id: string; message: string }[] {
  let id = "";
  const lines = messageLines.flatMap((line) => {
    id = (MISSING.exec(line) ?? PLUGIN.exec(line))?.[1] ?? id;
    return id && !LISTING.test(line) ? [{ id, text: line.trim() }] : [];
  });
  return [...groupBy(lines, (it) => it.id)].map(([id, own]) => ({
    id,
    message: unique(own.map(({ text }) => text)).join("\n"),
  }));
}

/** The line of a build script that declares a dependency. */
export function declarationOf({ projectRoot, modules }: Build, modulePath: string, id: string): Location | undefined {
  const [group, name] = id.split(":");
  for (const wanted of name ? [id, `${group}:${name}`] : [id]) {
    for (const file of scriptsOf(modules, modulePath)) {
      const at = readSource(join(projectRoot, file))
        .split("\n")
        .findIndex((line) => [...`:"'`].some((end) => line.includes(wanted + end)));
      if (at >= 0) return { file, line: at + 1 };
    }
  }
  return undefined;
}
