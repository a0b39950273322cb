// What the shell makes of a word, where that can be told without running anything.
import { join } from "node:path";
import picomatch from "picomatch";
import type { Word, WordPart } from "unbash";
import { listFolder, statOf } from "../system/files.js";

export interface Variables {
  /** `undefined` for one that was set to something unknown. */
  values: Map<string, string | undefined>;
  /** `$0` and the script's arguments. */
  args: string[];
}

const OWN_FOLDER = /^(?:\$\(|`)dirname (?:-- )?"?\$\{?(?:0|BASH_SOURCE(?:\[0\])?)\}?"?[)`]$/;
/** Makefiles list a module's packages so, mostly to leave `vendor` out, as `./...` does by itself. */
const GO_PACKAGES = /^(?:\$\(|`)go list \.\/\.\.\.(?: ?\| ?grep -v ["']?\/?vendor\/?["']?)?[)`]$/;

/** The arguments that a word becomes; `undefined` if they are not known. */
export function expandWord(word: Word, variables: Variables, folder: string): string[] | undefined {
  if (/^"?\$(?:[@*]|\{@\})"?$/.test(word.text)) return variables.args.slice(1);
  const text = textOfWord(word, variables);
  if (text === undefined) return undefined;
  const types = word.parts?.map(({ type }) => type) ?? [];
  if (types.includes("Glob")) return matchesOf(text, folder);
  const isSplit = types.some((type) => type.endsWith("Expansion"));
  if (isSplit && types.some((type) => type.endsWith("Quoted"))) return /\s/.test(text) ? undefined : [text];
  return isSplit ? (text.match(/\S+/g) ?? []) : [text];
}

export function textOfWord({ text, value, parts }: Word, variables: Variables): string | undefined {
  if (text.startsWith("~")) return undefined;
  return parts ? textOfParts(parts, variables) : value;
}

function textOfParts(parts: readonly WordPart[], variables: Variables): string | undefined {
  const texts = parts.map((part) => textOfPart(part, variables));
  return texts.includes(undefined) ? undefined : texts.join("");
}

function textOfPart(part: WordPart, variables: Variables): string | undefined {
  switch (part.type) {
    case "Literal":
    case "Glob":
    case "SingleQuoted":
    case "AnsiCQuoted":
      return part.value;
    case "DoubleQuoted":
      return textOfParts(part.parts, variables);
    case "SimpleExpansion":
      return variableOf(part.text.slice(1), variables);
    case "ParameterExpansion":
      return part.operation || part.prefix || part.index ? undefined : variableOf(part.parameter, variables);
    case "CommandExpansion":
      if (OWN_FOLDER.test(part.text)) return join(variables.args[0] ?? ".", "..");
      return GO_PACKAGES.test(part.text) ? "./..." : undefined;
    default:
      return undefined;
  }
}

/** A value from the user's environment counts as unknown: it may be a secret, and differs on the next machine. */
function variableOf(name: string, { values, args }: Variables): string | undefined {
  if (/^\d$/.test(name)) return args[Number(name)] ?? "";
  if (values.has(name)) return values.get(name);
  return /^[A-Z_]+$/.test(name) && process.env[name] === undefined && !/^(?:RANDOM|BASH.*|E?UID)$/.test(name)
    ? ""
    : undefined;
}

/** Expands a glob. One without a match stays as it is, unless it names a folder, which the script may fill first. */
function matchesOf(pattern: string, folder: string): string[] | undefined {
  let paths = [""];
  for (const segment of pattern.split("/")) {
    const isMatch = /[*?[]/.test(segment) && picomatch(segment.replaceAll("**", "*"));
    paths = paths.flatMap((path) => {
      const names = isMatch
        ? listFolder(join(folder, path)).flatMap(({ name }) => (isMatch(name) ? name : []))
        : [segment];
      return names.map((name) => `${path}${name}/`);
    });
  }
  const found = paths.map((path) => path.slice(0, -1)).filter((path) => statOf(join(folder, path)));
  return found.length > 0 ? found : /^[^-].*\//.test(pattern) ? undefined : [pattern];
}
