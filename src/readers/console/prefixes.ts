// The prefixes that a program which runs several others at once puts before each one's lines.
import { startsWithAny } from "../../text/patterns.js";

/** Nothing else looks like these. Each captures the stream's name. */
const SURE = [
  /([a-z][\w.-]{0,80}[-_]\d{1,3}) {1,40}\|(?: |$)/, // web-1  | (Docker Compose)
  /(#\d{1,4}) \d+\.\d+(?: |$)/, // #12 3.456 (BuildKit)
  /((?:@[\w.-]+\/)?[a-z][\w.-]{0,60}:(?:build|test|lint|check|type)[\w:-]{0,40}):(?: |$)/, // web:test: (Turborepo)
  /([\w.-]+\/[\w./-]{1,80} (?:build|test|lint|check|type)[\w:-]{0,40}):(?: |$)/, // packages/web test: (pnpm)
];
/** These count as a stream's prefix only once a tool's landmark has followed one. */
const POSSIBLE = [
  /(?: {0,12})\[(?!INFO|WARN|ERROR|DEBUG)([\w .:/@=,-]{1,60})\](?: |$)/, // [unit] (Jenkins, concurrently, Ant)
  /([\w.-]{1,80}) {1,40}\|(?: |$)/, // db  |
  /((?:@[\w.-]+\/)?[a-z][\w.-]{0,60}):(?: |$)/, // web: (Lerna)
];

export const SURE_PREFIX = startsWithAny(SURE);
const PREFIX = startsWithAny([...SURE, ...POSSIBLE]);

export interface Prefix {
  name: string;
  length: number;
  isSure: boolean;
}

export function prefixOf(line: string): Prefix | undefined {
  const match = PREFIX.exec(line);
  if (!match) return undefined;
  let group = 1;
  while (match[group] === undefined) group += 1;
  return { name: match[group] as string, length: match[0].length, isSure: group <= SURE.length };
}

export function withoutPrefix(line: string): string {
  return line.slice(prefixOf(line)?.length);
}
