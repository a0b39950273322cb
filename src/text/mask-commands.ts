// The commands with which a build asks its CI system to hide a value.
// GitHub's older spelling is `##[add-mask]`, and Azure Pipelines has `##vso[task.setsecret]`.
import escapeStringRegexp from "escape-string-regexp";

export const MASK_COMMANDS = ["::add-mask::", "##[add-mask]", "##vso[task.setsecret]"];
/** A text without any of these holds no such command. Each starts with a rare character, which makes searching fast. */
export const MASK_CUES = ["k::", "#[add-mask", "#vso["];

/** Azure Pipelines' command to set a variable and hide its value. */
export const SECRET_VARIABLE = /##vso\[task\.setvariable [^\]\n]{0,500}issecret=true[^\]\n]{0,500}\]/gi;

/** Also matches after a space, since a saved log may have a time or a job's name before each line. */
const MASK = new RegExp(
  String.raw`(?:^|\s)(?:${MASK_COMMANDS.map(escapeStringRegexp).join("|")}|${SECRET_VARIABLE.source})(?!\$)(.+)`,
  "i",
);
/** The same command inside an event of `go test -json`. */
const MASK_IN_JSON = /"::add-mask::((?:[^"\\]|\\["\\/bfnrt]|\\u[\da-f]{4})+)"\}$/;

export function mayHoldMask(text: string): boolean {
  return MASK_CUES.some((cue) => text.includes(cue));
}

export function maskedValueOf(line: string): string | undefined {
  if (!mayHoldMask(line)) return undefined;
  const quoted = MASK_IN_JSON.exec(line)?.[1];
  const value = quoted ? JSON.parse(`"${quoted.replace(/\p{Cc}/gu, "")}"`) : MASK.exec(line)?.[1];
  // GitHub's runner decodes only these three escapes.
  return value?.replace(/%(?:0A|0D|25)/g, decodeURIComponent);
}

export function githubMaskCommand(value: string): string {
  return `::add-mask::${value.replace(/[%\r\n]/g, encodeURIComponent)}\n`;
}
