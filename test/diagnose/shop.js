import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { whyfail } from "../support/cli.js";
import { folderWith, writeFiles } from "../support/folders.js";

// A project whose one test is a shell script, so that an experiment costs next to nothing.
const TEST = `. ./tax.sh || exit 3
[ "$TAX" = 10 ] || failure="<failure type='Wrong' message='tax is $TAX'/>"
echo "<testsuite><testcase classname='Shop' name='tax'>$failure</testcase></testsuite>" > junit.xml
[ -z "$failure" ]
`;

export const BUILD = ["--reports", "junit.xml", "--", "sh", "test.sh"];
/** The confirmation is tested in the simulation. */
export const FEW_RUNS = ["--runs", "1"];
export const fees = (tax, tip = 1) => `TIP=${tip}\n#\nTAX=${tax}\n#\nTIP2=${tip}\n`;

export function gitIn(cwd) {
  const settings = ["-c", "user.name=Ann", "-c", "user.email=ann@example.com", "-c", "protocol.file.allow=always"];
  return (...args) => execFileSync("git", [...settings, ...args], { cwd, encoding: "utf8", stdio: "pipe" }).trim();
}

/** A repository whose first commit passes. `folder` is the project's place in it. */
export function shop(files = {}, folder = ".") {
  const root = folderWith();
  const [dir, git] = [join(root, folder), gitIn(root)];
  const save = (subject, changed) => {
    writeFiles(dir, changed);
    git("add", "-A");
    git("commit", "--allow-empty", "-m", subject);
    return git("rev-parse", "HEAD");
  };
  git("init", "-b", "main");
  save("Open the shop", { ".gitignore": "junit.xml\n", "test.sh": TEST, "tax.sh": fees(10), ...files });
  return { root, dir, git, save };
}

export async function diagnose(cwd, flags = ["--format", "json"], env = {}) {
  await whyfail(["run", ...BUILD], { cwd, env });
  return whyfail(["diagnose", "shop", ...FEW_RUNS, ...flags], { cwd, env });
}

/** Every file's bytes, those in .git too. */
export function contentsOf(root) {
  const files = readdirSync(root, { recursive: true }).filter((path) => statSync(join(root, path)).isFile());
  return Object.fromEntries(files.map((path) => [path, readFileSync(join(root, path), "latin1")]));
}
