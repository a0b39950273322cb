// The environments and commands of tox.ini, setup.cfg, pyproject.toml or tox.toml: https://tox.wiki/en/latest/config.html

import { basename } from "node:path";
import { parse } from "smol-toml";
import { readOrEmpty } from "../system/files.js";

/** A command that a wrapper puts its own arguments into. */
export interface Template {
  before: string[];
  /** Used when no arguments are given. `undefined` if the command takes none. */
  defaults?: string[];
  after: string[];
}

export interface ToxConfig {
  envs: string[];
  /** A command that cannot be read has no words. */
  commandsOf(env: string, key: "commands" | "commands_pre" | "commands_post"): Template[];
  folderOf(env: string): string;
  /** How `--override` names an environment's section. */
  sectionOf(env: string): string;
}

type Table = Record<string, unknown>;

const CONDITION = /^([\w!{},.\s-]+):(?:\s+|$)/;
const POSARGS = /(?:^|\s)(?:\{posargs(?::((?:[^{}]|\{[^{}]*\})*))?\}|\[\])(?=\s|$)/;
const WORD = /(?:[^\s"']|"[^"]*"|'[^']*')+/g;
const MOST_NAMES = 500;

export function readToxConfig(path: string): ToxConfig | undefined {
  const text = readOrEmpty(path);
  if (!path.endsWith(".toml")) return /^\[(?:tox(?::tox)?|testenv.*)\]/m.test(text) ? iniConfig(text) : undefined;
  try {
    const isOwn = basename(path) !== "pyproject.toml";
    const table = isOwn ? parse(text) : ((parse(text).tool as Table | undefined)?.tox as Table | undefined);
    if (!text || !table) return undefined;
    return table.legacy_tox_ini ? iniConfig(String(table.legacy_tox_ini)) : tomlConfig(table, isOwn ? "" : "tool.tox.");
  } catch {
    // tox will say what is wrong with it.
    return undefined;
  }
}

/** `py3{9-11}-{a,b}, lint` */
export function expandNames(text: string): string[] {
  const expand = (name: string): string[] => {
    const [, start, inside, end] = /^([^{]*)\{([^}]*)\}(.*)$/.exec(name) ?? [];
    if (inside === undefined) return [name];
    const ends = expand(end as string);
    const choices = inside.split(",").flatMap((it) => {
      const [, first, last] = /^(\d{1,2})-(\d{1,2})$/.exec(it)?.map(Number) ?? [];
      return first === undefined ? it : Array.from({ length: Number(last) - first + 1 }, (_, at) => `${first + at}`);
    });
    return choices.flatMap((it) => ends.map((rest) => `${start}${it}${rest}`)).slice(0, MOST_NAMES);
  };
  return (text.replace(/[ \t]/g, "").match(/(?:[^,\n{]|\{[^}]*\})+/g) ?? []).flatMap(expand);
}

/** A line of an ini file's `commands`. */
export function templateOf(line: string): Template {
  const wordsOf = (text: string): string[] =>
    (text.match(WORD) ?? []).map((word) => substituted(word.replace(/"([^"]*)"|'([^']*)'/g, "$1$2")));
  const resolved = line.replace(
    /\{env:(\w+):([^{}]*)\}/g,
    (_, name: string, usual: string) => process.env[name] ?? usual,
  );
  const match = POSARGS.exec(resolved);
  const [whole, defaults = ""] = match ?? [];
  const index = match?.index ?? resolved.length;
  const after = wordsOf(resolved.slice(index + (whole?.length ?? 0)));
  return { before: wordsOf(resolved.slice(0, index)), defaults: whole ? wordsOf(defaults) : undefined, after };
}

/** tox puts the environment's programs on PATH, so their folder can be dropped. */
function substituted(word: string): string {
  return word.replace(/^\{env_?python\}$/, "python").replace(/^\{env_?bin_?dir\}(?:\/|\{\/\})/, "");
}

function iniConfig(text: string): ToxConfig {
  const values = new Map<string, string>();
  const joined = text
    .replace(/\r/g, "")
    .replace(/\\\n\s*/g, " ")
    .replace(/^[ \t]*[#;].*|[ \t]#.*/gm, "");
  for (const part of joined.split(/^\[/m).slice(1)) {
    const sections = expandNames(part.slice(0, part.indexOf("]")).replace("tox:tox", "tox"));
    for (const [, key = "", value = ""] of part.matchAll(/^(\w+)[ \t]*[=:](.*(?:\n(?!\S).*)*)/gm))
      for (const section of sections) values.set(`${section}]${key.replaceAll("_", "")}`, value);
  }
  const lookUp = (name: string, depth = 0): string | undefined =>
    values
      .get(name.replace(/(?<=\].*)_/g, ""))
      ?.replace(/\{\[([^{}]+)\}/g, (whole, other: string) => (depth < 3 && lookUp(other, depth + 1)) || whole);
  const linesOf = (env: string, key: string): string[] => {
    const factors = env.split("-");
    const holds = (factor: string): boolean => factors.includes(factor.replace(/^!/, "")) !== factor.startsWith("!");
    return (lookUp(`testenv:${env}]${key}`) ?? lookUp(`testenv]${key}`) ?? "").split("\n").flatMap((line) => {
      const [prefix = "", condition] = CONDITION.exec(line.trim()) ?? [];
      const applies = !condition || expandNames(condition).some((it) => it.split("-").every(holds));
      return (applies && line.trim().slice(prefix.length)) || [];
    });
  };
  return {
    envs: expandNames(lookUp("tox]envlist") ?? "py"),
    commandsOf: (env, key) => linesOf(env, key).map(templateOf),
    folderOf: (env) => folderIn(linesOf(env, "changedir")[0]),
    sectionOf: (env) => `testenv:${env}`,
  };
}

function tomlConfig(table: Table, prefix: string): ToxConfig {
  const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
  const option = (env: string, key: string): unknown =>
    (table.env as Record<string, Table> | undefined)?.[env]?.[key] ?? (table.env_run_base as Table | undefined)?.[key];
  const template = (command: unknown): Template => {
    const words = listOf(command);
    const at = words.findIndex((it) => (it as Table).replace === "posargs" || POSARGS.test(String(it)));
    const [before, after] = at < 0 ? [words, []] : [words.slice(0, at), words.slice(at + 1)];
    if ([...before, ...after].some((it) => typeof it !== "string")) return { before: [], after: [] };
    const own = words[at];
    const defaults = typeof own === "string" ? templateOf(own).defaults : own && listOf((own as Table).default);
    return { before: before.map(String).map(substituted), defaults: defaults as string[], after: after.map(String) };
  };
  const names = listOf(table.env_list ?? ["py"]);
  return {
    envs: names.every((it) => typeof it === "string") ? names : [],
    commandsOf: (env, key) => listOf(option(env, key)).map(template),
    folderOf: (env) => folderIn(String(option(env, "change_dir") ?? ".")),
    sectionOf: (env) => `${prefix}env.${env}`,
  };
}

function folderIn(value = "."): string {
  return value.replace(/^\{(?:toxinidir|tox_root)\}/, ".").replaceAll("{/}", "/");
}
