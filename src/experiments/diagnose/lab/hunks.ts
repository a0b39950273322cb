// Cuts a change into hunks, and makes a tree with only some of them.
import { ask, type Git } from "../../../system/git.js";
import { truncate } from "../../../text/clean.js";
import { shortHash } from "../../../text/hash.js";
import type { Piece } from "../model.js";

const LINES_SHOWN = 40;
const LINES_ABOVE = 60;
const LONGEST_LINE = 500;
const HEADER = /^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@/;

interface Entry {
  mode: string;
  blob: string;
  /** In Latin-1, which keeps every byte. */
  path: string;
}

interface FileChange {
  /** Git's letter, such as `M`. */
  status: string;
  old: Entry;
  now: Entry;
  edits: Edit[];
}

interface Edit {
  header: string;
  lines: string[];
  /** From and to, counted from 0. */
  old: [number, number];
  now: [number, number];
}

/** One hunk. Without `part` it is a rename or change of mode, or a whole file that is new, deleted or binary. */
export interface GitPiece extends Piece {
  change: FileChange;
  part?: Edit;
}

const utf8 = (latin1: string): string => Buffer.from(latin1, "latin1").toString();

/** The smallest parts of a change that can be made on their own. `show` words a path for the user. */
export async function readHunks(
  git: Git,
  from: string,
  to: string,
  show: (path: string) => string,
): Promise<GitPiece[]> {
  const diff = async (...options: string[]): Promise<string> =>
    (await git(["diff-tree", "-r", "--find-renames", "--full-index", ...options, from, to])).toString("latin1");
  const edits = editsByBlobs(await diff("--patch", "--unified=0", "--inter-hunk-context=0"));
  const fields = (await diff("--raw", "-z")).split("\0").reverse();
  const changes: FileChange[] = [];
  for (let head = fields.pop(); head; head = fields.pop()) {
    const [oldMode = "", mode = "", oldBlob = "", blob = "", [status = ""] = ""] = head.slice(1).split(" ");
    const oldPath = fields.pop() ?? "";
    const now = { mode, blob, path: status === "R" ? (fields.pop() ?? "") : oldPath };
    const old = { mode: oldMode, blob: oldBlob, path: oldPath };
    changes.push({ status, old, now, edits: edits.get(`${oldBlob}..${blob}`) ?? [] });
  }
  return changes.flatMap((change) => piecesOf(change, (path) => show(utf8(path))));
}

/** Keyed by `OLD..NEW` blob, which is simpler than unquoting the paths of a patch. */
function editsByBlobs(patch: string): Map<string, Edit[]> {
  const found = new Map<string, Edit[]>();
  let edits: Edit[] = [];
  const range = (start = "", count = "1"): [number, number] => {
    const from = Number(start) - (count === "0" ? 0 : 1);
    return [from, from + Number(count)];
  };
  for (const line of patch.split("\n")) {
    const header = HEADER.exec(line);
    if (line.startsWith("diff ")) edits = [];
    else if (line.startsWith("index ")) found.set(line.split(" ")[1] ?? "", edits);
    else if (header)
      edits.push({ header: header[0], lines: [], old: range(header[1], header[2]), now: range(header[3], header[4]) });
    else if (line !== "") edits.at(-1)?.lines.push(line);
  }
  return found;
}

function hasLines({ status, old, now, edits }: FileChange): boolean {
  return "MR".includes(status) && edits.length > 0 && [old, now].every(({ mode }) => mode.startsWith("100"));
}

function piecesOf(change: FileChange, show: (path: string) => string): GitPiece[] {
  const { status, old, now, edits } = change;
  const piece = (headers: string[], lines: string[], part?: Edit): GitPiece => {
    const more = lines.length > LINES_SHOWN ? [`… ${lines.length - LINES_SHOWN} more lines`] : [];
    const shown = lines.slice(0, LINES_SHOWN).map((line) => truncate(utf8(line).replace(/\r$/, ""), LONGEST_LINE));
    return {
      file: show(now.path),
      line: part ? Math.max(1, Math.min(part.now[0] + 1, part.now[1])) : 1,
      diff: [...headers, ...shown, ...more].join("\n"),
      key: `${now.path}\0${now.blob}\0${part?.header}`,
      edit: shortHash([now.path, ...(part ? lines : [status, now.mode, hasLines(change) || now.blob])].join("\n")),
      change,
      part,
    };
  };
  const moves = [
    ...(old.path === now.path ? [] : [`renamed from ${show(old.path)}`]),
    ...(old.mode === now.mode || "AD".includes(status) ? [] : [`mode ${old.mode} became ${now.mode}`]),
  ];
  if (hasLines(change))
    return [...(moves.length > 0 ? [piece(moves, [])] : []), ...edits.map((it) => piece([it.header], it.lines, it))];
  const isBinary = edits.length === 0 && old.blob !== now.blob;
  const whole = status === "A" ? ["new file"] : status === "D" ? ["deleted file"] : isBinary ? ["binary file"] : [];
  return [
    piece(
      [...moves, ...whole],
      edits.flatMap(({ lines }) => lines),
    ),
  ];
}

export async function linesAbove(git: Git, { change, part }: GitPiece): Promise<string[]> {
  if (!part) return [];
  const lines = (await ask(git, ["cat-file", "blob", change.now.blob])).split(/\r?\n/, part.now[0]);
  return lines.slice(-LINES_ABOVE);
}

/** The tree of `base` with just these pieces of a change. Overwrites the index of `git`. */
export async function applyHunks(git: Git, base: string, pieces: GitPiece[]): Promise<string> {
  const chosen = new Map<FileChange, (Edit | undefined)[]>();
  for (const { change, part } of pieces) chosen.set(change, [...(chosen.get(change) ?? []), part]);
  const [removed, added]: [string[], string[]] = [[], []];
  for (const [change, parts] of chosen) {
    const { status, old, now } = change;
    const { mode, path } = parts.includes(undefined) ? now : old;
    const blob = hasLines(change)
      ? await editedBlob(
          git,
          change,
          parts.filter((it) => it !== undefined),
        )
      : now.blob;
    removed.push(`0 ${old.blob}\t${old.path}\0`);
    if (status !== "D") added.push(`${mode} ${blob}\t${path}\0`);
  }
  await git(["read-tree", base]);
  await git(["update-index", "-z", "--index-info"], { input: Buffer.from([...removed, ...added].join(""), "latin1") });
  return ask(git, ["write-tree"]);
}

async function editedBlob(git: Git, { old, now, edits }: FileChange, chosen: Edit[]): Promise<string> {
  if (chosen.length === edits.length) return now.blob;
  const linesOf = async ({ blob }: Entry) =>
    (await git(["cat-file", "blob", blob])).toString("latin1").split(/(?<=\n)/);
  const [before, after] = await Promise.all([linesOf(old), linesOf(now)]);
  let text = "";
  let at = 0;
  for (const edit of chosen) {
    text += before.slice(at, edit.old[0]).join("") + after.slice(...edit.now).join("");
    at = edit.old[1];
  }
  return ask(git, ["hash-object", "-w", "--stdin"], { input: Buffer.from(text + before.slice(at).join(""), "latin1") });
}
