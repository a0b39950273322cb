// biome-ignore-all lint/suspicious/noControlCharactersInRegex: CI systems give them a meaning
import { MASK_COMMANDS, SECRET_VARIABLE } from "./mask-commands.js";

// GitHub's runner compares by culture, which ignores characters that have no width:
// https://github.com/actions/runner/blob/258d6c857/src/Runner.Common/ActionCommand.cs#L63
const GAP = String.raw`[\x00-\x08\x0e-\x1f\x7f-\uffff]*`;
/** Each pattern matches the character that completes a command, so that a stream needs to hold nothing back. */
const ANYWHERE = [
  // GitHub, Azure Pipelines, TeamCity, Octopus
  String.raw`\[(?<=#${GAP}#${GAP}(?:vso|teamcity|octopus)?\[)`,
  // GitLab, Travis
  ":(?<=(?:section_(?:start|end)|travis_(?:fold|time)):)",
].join("|");
/** Each of those commands holds one of these cues, which are ten times as quick to search for. */
const CUES = ["#", "_start:", "_end:", "_fold:", "_time:"];
// GitHub, Gitea and Forgejo. Any `::` counts, even that of `::std::io`, since they add new commands.
const LINE_START = String.raw`:(?<=^[ \t\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\uffff]*:${GAP}:)`;
// Buildkite's images, links and timestamps.
const ESCAPE = String.raw`\](?<=\x1b\])(?=133|1?3?$)|_(?<=\x1b_)`;
// Buildkite's group headings, or the start of one at the end of a chunk.
const HEADING = String.raw`^[-+~^](?=(?<=-)--\s|(?<=\+)\+\+\s|(?<=~)~~\s|(?<=\^)\^\^\s|[-+~^]{0,2}(?![^]))`;

const IN_DATA = new RegExp(ANYWHERE, "gi");
const BEFORE_COMPLETION = new RegExp(`(?=${ANYWHERE})`, "i");
const IN_TEXT = new RegExp(`${ANYWHERE}|${LINE_START}|${ESCAPE}`, "gim");
const IN_BUILDKITE = new RegExp(`${IN_TEXT.source}|${HEADING}`, "gim");
const CONTEXT_LENGTH = 64;
const LONGEST_MASK = Math.max(...MASK_COMMANDS.map(({ length }) => length));

/** A CI system obeys some lines of a job's log. A space in the right place makes them plain text: `## [error]`. */
export function defuseText(text: string, isBuildkite = false): string {
  return text.replace(isBuildkite ? IN_BUILDKITE : IN_TEXT, " $&");
}

/** JSON and XML get an escape instead of the space, and so still parse to the same data. */
export function defuseDocument(text: string, isBuildkite = false): string {
  const defused = defuseText(text, isBuildkite);
  if (defused.length === text.length) return text;
  const lines = text.trimEnd().split("\n");
  if (isJson(text) || lines.every(isJson)) return defuseJson(text);
  if (text.startsWith("<?xml")) {
    return text.replace(isBuildkite ? IN_BUILDKITE : IN_TEXT, (last) => `&#${last.charCodeAt(0)};`);
  }
  // The `github` format's own commands must stay. Every other format has some line that is not a command.
  return lines.every((line) => /^::(?:error|warning) /.test(line)) ? text.replace(IN_DATA, " $&") : defused;
}

export function defuseJson(text: string): string {
  if (!hasCue(text)) return text;
  return text.replace(IN_DATA, (last) => `\\u${last.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/** Cuts a word just before each character that would complete a command. */
export function splitAtCommands(word: string): string[] {
  return hasCue(word) ? word.split(BEFORE_COMPLETION) : [word];
}

function hasCue(text: string): boolean {
  return CUES.some((cue) => text.includes(cue));
}

function isJson(text: string): boolean {
  try {
    return typeof JSON.parse(text) === "object";
  } catch {
    return false;
  }
}

/**
 * Like `defuseText`, for consecutive chunks of output in any encoding that extends ASCII. A command that masks a value
 * must stay whole, so text that may become one is held back until the next chunk.
 */
export function createLogGuard(isBuildkite: boolean): (bytes: Buffer) => Buffer {
  const pattern = isBuildkite ? IN_BUILDKITE : IN_TEXT;
  let [written, held] = ["", ""];
  return (bytes) => {
    const all = (held + bytes.toString("latin1")).replace(SECRET_VARIABLE, "##vso[task.setsecret]");
    held = unfinishedMask(all);
    const from = written.length;
    const given = written + all.slice(0, all.length - held.length);
    const text = given.replace(pattern, (last, at) => (at < from || isInMask(given, at) ? last : ` ${last}`));
    written = text.slice(-CONTEXT_LENGTH);
    return Buffer.from(text.slice(from), "latin1");
  };
}

function unfinishedMask(text: string): string {
  for (let length = Math.min(text.length, LONGEST_MASK); length > 0; length--) {
    const end = text.slice(-length);
    if (MASK_COMMANDS.some((command) => command.startsWith(end))) return end;
  }
  return "";
}

/** Whether this is the character that would complete a command, in one that hides a value. */
function isInMask(text: string, at: number): boolean {
  return MASK_COMMANDS.some((command) => text.startsWith(command, at - command.search(/(?<=:):|\[/)));
}
