import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { shell, whyfail } from "../support/cli.js";
import { folderWith, writeFiles } from "../support/folders.js";
import { describeWith } from "../support/tools.js";
import { testDocument } from "../test-json/schema.js";

const hasMix = (folder) => existsSync(join(folder, "mix"));
const bins = process.env.ELIXIR_BINS?.split(delimiter) ?? [process.env.PATH.split(delimiter).find(hasMix) ?? "PATH"];

/** Describes the same tests for each Elixir of ELIXIR_BINS. `body` gets a function that makes a project from files. */
export function describeEachElixir(title, body) {
  for (const bin of bins) {
    describeWith(`mix in ${bin}`, hasMix(bin), `${title} (${bin})`, () => body((...args) => projectOf(bin, ...args)));
  }
}

function projectOf(bin, files, { subfolder = "" } = {}) {
  const dir = writeFiles(join(folderWith(), subfolder), files);
  const options = (env) => ({ cwd: dir, env: { PATH: bin + delimiter + process.env.PATH, LANG: "C.UTF-8", ...env } });
  const project = {
    dir,
    options,
    write: (more) => writeFiles(dir, more),
    whyfail: (args, env) => whyfail(args, options(env)),
    shell: (commandLine, env) => shell(commandLine, options(env)),
    /** `whyfail mix`, with its document checked against the schema. */
    async mix(args = [], env) {
      const { status, stdout, stderr } = await project.whyfail(["mix", ...args], env);
      return { status, stderr, document: testDocument(stdout) };
    },
  };
  return project;
}

/** Whether the project's Elixir is at least `1.minor`. */
export async function hasElixir(project, minor) {
  const { stdout } = await project.shell("elixir --short-version");
  return Number(stdout.split(".")[1]) >= minor;
}

export const namesOf = (tests) => tests.map(({ name }) => name);
