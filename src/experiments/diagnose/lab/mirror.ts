// Copies of the user's folders, each at its own absolute path below the scratch folder, so that relative paths hold.
// They are real copies, since a build would write through a link, whether hard or symbolic.
import {
  constants,
  copyFileSync,
  lstatSync,
  mkdirSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  rmSync,
  type Stats,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { dirname, isAbsolute, join, resolve, sep } from "node:path";
import { setImmediate as yieldToSignals } from "node:timers/promises";
import escapeRegExp from "escape-string-regexp";
import { listFolder, statOf } from "../../../system/files.js";

/**
 * The files of a virtual environment that hold its own path, or that of an editable install: `bin/pytest`, `shop.pth`,
 * `__editable___shop_finder.py`. See https://github.com/python/cpython/issues/81145
 */
const HOLDS_PATHS = /[\\/](?:bin|Scripts)[\\/][^\\/]+$|\.(?:pth|egg-link)$|[\\/]__editable__[^\\/]*\.py$/;
const LARGEST_SCRIPT = 1 << 18;
/** On Windows the scripts of a virtual environment are programs, which start the user's own interpreter. */
const WINDOWS_LAUNCHER = /[\\/]Scripts[\\/](?!python)[^\\/]+\.exe$/;
const OUTERMOST_NODE_MODULES = /^.*?[\\/]node_modules(?=[\\/]|$)/;

export type Mirror = ReturnType<typeof createMirror>;

export function isInside(folder: string, path: string): boolean {
  return join(path, sep).startsWith(join(folder, sep));
}

const entryAt = (path: string): Stats | undefined => lstatSync(path, { throwIfNoEntry: false });

/** `home` is the user's repository, whose copy Git fills. */
export function createMirror(scratch: string, home: string, signal?: AbortSignal) {
  const top = join(scratch, "fs");
  const pathOf = (path: string): string => join(top, path.replace(/^([A-Za-z]):/, "$1"));
  const roots = new Set([home]);
  let pattern: RegExp | undefined;
  let synced = new Set<string>();

  /** Points each path in a text at its copy, if it has one. */
  function move(text: string): string {
    pattern ??= new RegExp(
      `(?<=^|[\\s"'=:;,(!]|-[A-Z]|//)(?:${[...roots].map(escapeRegExp).join("|")})(?![\\w.-])`,
      "gm",
    );
    return text.replace(pattern, (root) => pathOf(root));
  }

  /** Brings the copy of a file or folder up to date. A file with the same size and time is not copied again. */
  async function sync(path: string): Promise<void> {
    if ([...synced].some((it) => isInside(it, path)) || isInside(path, home) || isInside(path, scratch)) return;
    synced.add(path);
    if (!isInside(home, path) && !roots.has(path)) {
      roots.add(path);
      pattern = undefined;
    }
    mkdirSync(dirname(pathOf(path)), { recursive: true });
    const isEnvironment = statOf(join(path, "pyvenv.cfg")) !== undefined;
    await syncEntry(path, path, isEnvironment);
  }

  async function syncEntry(from: string, root: string, isEnvironment: boolean): Promise<void> {
    const to = pathOf(from);
    const [source, copy] = [entryAt(from), entryAt(to)];
    const isSame = source?.isDirectory()
      ? copy?.isDirectory()
      : copy?.isFile() && source?.size === copy.size && Math.abs(source.mtimeMs - copy.mtimeMs) < 2;
    if (copy && !isSame) rmSync(to, { recursive: true, force: true });
    if (source?.isSymbolicLink()) symlinkSync(await targetOf(from, root), to, "junction");
    else if (source?.isDirectory()) {
      await yieldToSignals(undefined, { signal });
      if (!isSame) mkdirSync(to);
      const names = new Set([...listFolder(from), ...(isSame ? listFolder(to) : [])].map(({ name }) => name));
      for (const name of names) await syncEntry(join(from, name), root, isEnvironment);
    } else if (source?.isFile() && !isSame && !(isEnvironment && WINDOWS_LAUNCHER.test(from))) {
      // Without EXCL, Node truncates the new file, and ext4 then writes each one to disk (`auto_da_alloc`).
      copyFileSync(from, to, constants.COPYFILE_FICLONE | constants.COPYFILE_EXCL);
      // Builds and bytecode caches go by a file's time.
      utimesSync(to, source.atimeMs / 1000, source.mtimeMs / 1000);
      if (isEnvironment && source.size <= LARGEST_SCRIPT && HOLDS_PATHS.test(from)) movePathsIn(to);
    }
  }

  function movePathsIn(path: string): void {
    const text = readFileSync(path, "utf8");
    if (!text.includes("\0") && move(text) !== text) writeFileSync(path, move(text));
  }

  /** The target for the copy of a link. A target outside the repository is copied too, unless it is a program. */
  async function targetOf(link: string, root: string, written = readlinkSync(link)): Promise<string> {
    const next = resolve(dirname(link), written);
    if (!isAbsolute(written) && isInside(root, next)) return written;
    const stats = statOf(next);
    const real = stats ? realpathSync.native(next) : next;
    // A link to a workspace package must lead to the revision's version. But if node_modules itself is a link, copy its target.
    if (isInside(home, real) && link !== root) return pathOf(real);
    const packages = OUTERMOST_NODE_MODULES.exec(real)?.[0];
    if (!packages && stats?.isFile() && (stats.mode & 0o111 || real.endsWith(".exe"))) return real;
    if (stats) await sync(packages ?? real);
    return pathOf(real);
  }

  return {
    pathOf,
    move,
    sync,
    /** A run may have written to the copies, so make `sync` compare them again. */
    markStale(): void {
      synced = new Set();
    },
    /** Points a link that Git checked out at the copy of its target. */
    async redirectLink(path: string): Promise<void> {
      if (!entryAt(pathOf(path))?.isSymbolicLink()) return;
      const target = await targetOf(path, home, readlinkSync(pathOf(path)));
      rmSync(pathOf(path));
      symlinkSync(target, pathOf(path), "junction");
    },
  };
}
