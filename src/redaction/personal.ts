import escapeStringRegexp from "escape-string-regexp";
import { memoize } from "../text/memoize.js";
import { baseName } from "../text/paths.js";
import { compares, createLabeller } from "./placeholders.js";

const EMAIL =
  /(?<![\p{L}\p{N}_.+%-])[\p{L}\p{N}_.+%-]{1,100}@(?:(?:[\p{L}\p{N}-]{1,63}\.){1,8}\p{L}{2,24}(?![\p{L}\p{N}])|[\w.-]{0,100}(?=…))/gu;
const SEGMENT = String.raw`[^\s"'\x60<>|:;,()[\]{}\\/]+`;
// Folders with spaces in their names count as long as another separator follows.
const WINDOWS_PATH = new RegExp(
  String.raw`(?:(?<![\w])(?:file:/{1,3})?[A-Za-z]:|(?<![\w\\])\\\\${SEGMENT})(?:[\\/]{1,2}${SEGMENT}(?:(?: ${SEGMENT}){1,2}(?=\\)| (?=[A-Z])${SEGMENT}(?=/))?){1,60}`,
  "g",
);
// A path does not start inside a URL, a relative path or after a variable. It may after `unix://` or an escaped line
// feed.
const PATH_START = String.raw`(?:file:(?://)?|(?<![\p{L}\p{N}_./~*})-]|<[A-Z]{4,7}(?:-\d{1,9})?>)|(?<=:///?|\\[nt]|(?:^|\s)-[A-Z]))`;
const POSIX_PATH = new RegExp(String.raw`${PATH_START}(?:/${SEGMENT}(?: (?=\p{Lu})${SEGMENT}(?=/))?){2,60}`, "gu");
const WORD_END = /[\s"'`<>|,()[\]{}]/;
// Tells a file from a route such as `/api/orders/7`, which is often what a failure is about and must stay.
const ON_DISK =
  /^(?:file:|\/(?:home|Users|root|tmp|var|opt|usr|etc|mnt|srv|media|private|Volumes|Library|Applications|nix|nfs|scratch|run|bin|lib|proc|ci|(?:code)?builds?|work(?:space|dir)?s?|__w|github|runner|jenkins|drone|agent|app|src|code|data|repo)\/)|\.[A-Za-z]\w{0,9}\.?$/;

/** Removes e-mail addresses and absolute paths. A path in the project becomes relative. */
export function createScrubber(projectRoot: string, home: string): (text: string) => string {
  const literal = escapeStringRegexp(projectRoot);
  const inProject = projectRoot.length > 1 && new RegExp(`${PATH_START}${literal}[\\\\/](?=[^\\s/])`, "gu");
  const tops = [projectRoot, home].map((folder) => `/${folder.split("/")[1]}/`);
  const isOnDisk = (path: string): boolean => ON_DISK.test(path) || tops.some((top) => path.startsWith(top));
  return (text) => {
    if (!/[@/\\]/.test(text)) return text;
    // Paths get a number only if their file names do not tell them apart.
    const isComparison = compares(text);
    const labellerFor = memoize((_name: string) => createLabeller(isComparison ? "≠" : "", "PATH"));
    const hide = (path: string): string => labellerFor(shownName(path))(path) + shownName(path);
    return (inProject ? madeRelative(text, inProject, isComparison) : text)
      .replace(EMAIL, createLabeller(text, "EMAIL"))
      .replace(WINDOWS_PATH, hide)
      .replace(POSIX_PATH, (path) => (isOnDisk(path) ? hide(path) : path));
  };
}

/** A path that is compared with its own relative form gets a placeholder, or both sides would read the same. */
function madeRelative(text: string, inProject: RegExp, isComparison: boolean): string {
  const words = new Set(isComparison ? text.split(WORD_END) : []);
  return text.replace(inProject, (root: string, at: number) => {
    const [rest] = text.slice(at + root.length, at + root.length + 500).split(WORD_END, 1);
    return rest && words.has(rest) ? "<PROJECT>/" : "";
  });
}

// Shows only the file's name, since a folder's name may be the user's.
function shownName(path: string): string {
  const name = baseName(path);
  return /\.\w/.test(name) && !/[\\/](?:home|Users)[\\/]+[^\\/]+$/.test(path) ? `/${name}` : "";
}
