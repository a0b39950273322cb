import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

const shop = fileURLToPath(new URL("shop", import.meta.url));
const recordings = fileURLToPath(new URL("../recordings/maven", import.meta.url));
const homeVariables = { 3.9: "MAVEN_39_HOME", 4: "MAVEN_4_HOME" };

/** Copies the green shop to `dir` and breaks it as the scenario says. */
export function writeScenario(dir, scenario) {
  cpSync(shop, dir, { recursive: true });
  for (const [path, text] of Object.entries(scenario.files)) {
    mkdirSync(dirname(join(dir, path)), { recursive: true });
    writeFileSync(join(dir, path), text);
  }
  if (scenario.surefire) {
    edit(join(dir, "pom.xml"), "<surefire.version>3.5.4<", `<surefire.version>${scenario.surefire}<`);
  }
  for (const [path, from, to] of scenario.edits) edit(join(dir, path), from, to);
}

/** Leaves `dir` as the scenario's build did, without Maven. `maven.log` and `exit-status` land in `dir` too. */
export function replayScenario(dir, scenario) {
  writeScenario(dir, scenario);
  cpSync(recordingDir(scenario), dir, { recursive: true });
  return { logPath: join(dir, "maven.log"), exitStatus: Number(readFileSync(join(dir, "exit-status"), "utf8")) };
}

export function recordingDir(scenario) {
  return join(recordings, scenario.name);
}

/** The Maven that the scenario asks for, or undefined when its home variable is not set. */
export function mavenBin(scenario) {
  if (!scenario.maven) return "mvn";
  const home = process.env[homeVariables[scenario.maven]];
  return home ? join(home, "bin", "mvn") : undefined;
}

// An edit that misses would leave the project green, and an ambiguous one would break the wrong thing.
function edit(file, from, to) {
  const parts = readFileSync(file, "utf8").split(from);
  if (parts.length !== 2) throw new Error(`${file}: expected one ${JSON.stringify(from)}, found ${parts.length - 1}`);
  writeFileSync(file, parts.join(to));
}
