// The conditions that a test may depend on, and other values to try for them.
import type { RunVariables } from "../../../model/diagnosis.js";
import type { Variation } from "../model.js";

/** These differ from one shell to the next, and mean nothing to a test. */
const OF_THE_SHELL =
  /^(?:_|__\w+|SHLVL|(?:OLD)?PWD|PS\d|(?:SSH|TMUX|ITERM|VSCODE|KITTY|WT|GPG|DBUS|XDG_SESSION|WHYFAIL|npm|BASH_FUNC)_.*|TMUX|STY|WINDOWID|TERM_\w+|GPG_TTY|INIT_CWD|GITHUB_(?:ACTION\w*|ENV|OUTPUT|PATH|STATE|STEP_SUMMARY))$/;
/** Never unset these: without one, a test could fall back on the user's real database, service or folder. */
const MAY_PROTECT =
  /UR[IL]|HOST|PORT|DATABASE|DB|DRY|(?:^|_)ENV|SETTINGS|PROFILE|MOCK|FAKE|SAFE|OFFLINE|TEST|PATH|HOME|DIR|USER|SHELL/i;
/** A value that is short and simple enough to print: `us`, `1.5` */
const PLAIN_VALUE = /^[\w.,+-]{0,40}$/;
const ZONES = ["UTC", "America/Los_Angeles", "Asia/Tokyo", "Europe/Berlin"];
const LOCALES = ["en_US.UTF-8", "C.UTF-8", "C"];
const ROUNDS = 3;

export type Variables = Record<string, string | undefined>;

/** What must be set or unset for a run to have the variables of the failing one. */
export function restoring(run: RunVariables | undefined, now: Variables): Variables {
  if (!run) return {};
  const names = new Set([...Object.keys(run), ...Object.keys(now)]);
  const differing = [...names].filter(
    (name) => !OF_THE_SHELL.test(name) && run[name] !== null && run[name] !== now[name],
  );
  // Unset a variable that is only set now. It may be the user's fix, or a secret that the run lacked.
  return Object.fromEntries(differing.map((name) => [name, run[name] ?? undefined]));
}

/** Whether a command can do no harm without the failing run's value of this variable. */
export function isOptional(name: string): boolean {
  return name === "PATH" || !MAY_PROTECT.test(name);
}

/** Variables of the failing run that held a secret, and that are not set now. */
export function lostVariables(run: RunVariables = {}, now: Variables): string[] {
  return Object.keys(run).filter((name) => run[name] === null && now[name] === undefined && !OF_THE_SHELL.test(name));
}

export interface Circumstances {
  /** The variables of the failing run, and of this process. */
  failing: Variables;
  now: Variables;
  /** Those that differ between the two, or that the command itself sets. */
  particular: string[];
  /** The text of the test and of what it loads. */
  code: string;
  seed?: number;
}

/** Each round has another value for every condition that has one more to try. */
export function variationsOf({ failing, now, particular, code, seed }: Circumstances): Variation[][] {
  const zone = failing.TZ ?? new Intl.DateTimeFormat().resolvedOptions().timeZone;
  const locale = failing.LC_ALL ?? failing.LANG ?? "C";
  const isRead = (name: string): boolean =>
    ['"', "'", "env."].some((mark) => code.includes(mark + name + (mark === "env." ? "" : mark)));
  const removable = Object.keys(failing).filter(
    (name) => (name === "CI" || isRead(name)) && !MAY_PROTECT.test(name) && PLAIN_VALUE.test(failing[name] ?? "/"),
  );
  const numbers = (from: number): string[] => Array.from({ length: ROUNDS }, (_, at) => String(from + at + 1));
  const others = new Map<string, { was?: string; values: (string | undefined)[] }>([
    ...removable.map(
      (name) => [name, { was: failing[name], values: [undefined] }] as [string, { was?: string; values: undefined[] }],
    ),
    ["TZ", { was: zone, values: ZONES.filter((it) => it !== zone.replace(/^(?:Etc\/)?UTC0?$/, "UTC")) }],
    ["LC_ALL", { was: locale, values: LOCALES.filter((it) => it !== locale) }],
  ]);
  if (/^\d+$/.test(failing.PYTHONHASHSEED ?? ""))
    others.set("PYTHONHASHSEED", {
      was: failing.PYTHONHASHSEED,
      values: numbers(Number(failing.PYTHONHASHSEED) % 1000),
    });
  if (seed !== undefined) others.set("seed", { was: String(seed), values: numbers(seed % 1000) });
  for (const name of particular.filter((it) => failing[it] !== now[it]))
    others.set(name, {
      was: failing[name],
      values: [now[name], ...(others.get(name)?.values ?? []).filter((it) => it !== now[name])],
    });
  // LC_ALL would override the locale variable that really differs.
  const hasOwnLocale = particular.some((name) => /^(?:LANG|LC_(?!ALL))/.test(name));
  if (hasOwnLocale) others.delete("LC_ALL");
  return Array.from({ length: ROUNDS }, (_, round) =>
    [...others].flatMap(([name, { was, values }]) =>
      round < values.length ? [{ name, was, value: values[round], weight: particular.includes(name) ? 4 : 1 }] : [],
    ),
  );
}
