// Usage: node test/maven/record.js [name...]
// Builds scenarios with real Maven and saves what whyfail reads of each under test/recordings/maven.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { mavenBin, recordingDir, writeScenario } from "./project.js";
import { scenarios } from "./scenarios.js";
import { scrub } from "./scrub.js";

const REPORT = /^(TEST-.*\.xml|failsafe-summary\.xml|.*\.dump.*|checkstyle-result\.xml|spotbugsXml\.xml|pmd\.xml)$/;

function record(scenario, bin) {
  const temp = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), "whyfail-record-")));
  const dir = join(temp, "shop");
  try {
    writeScenario(dir, scenario);
    const status = build(bin, scenario.args, dir);
    const paths = [[dir, "/home/ci/shop"], ...toolHomes(bin)];
    const reports = fs.readdirSync(dir, { recursive: true }).filter((path) => REPORT.test(basename(path)));
    const out = recordingDir(scenario);
    fs.rmSync(out, { recursive: true, force: true });
    for (const path of ["maven.log", ...reports]) {
      fs.mkdirSync(dirname(join(out, path)), { recursive: true });
      fs.writeFileSync(join(out, path), scrub(fs.readFileSync(join(dir, path), "utf8"), paths));
    }
    fs.writeFileSync(join(out, "exit-status"), `${status}\n`);
    return status;
  } finally {
    fs.rmSync(temp, { recursive: true, force: true });
  }
}

// Both streams share one descriptor, so that lines keep the order a terminal would show.
function build(bin, args, dir) {
  const log = fs.openSync(join(dir, "maven.log"), "w");
  const { status, signal, error } = spawnSync(bin, ["-B", "-ntp", ...args], { cwd: dir, stdio: ["ignore", log, log] });
  fs.closeSync(log);
  if (status === null) throw error ?? new Error(`${bin} was ended by ${signal}`);
  return status;
}

function toolHomes(bin) {
  const { stdout } = spawnSync(bin, ["-B", "--version"], { encoding: "utf8" });
  return [
    [stdout.match(/runtime: (.+)/)?.[1], "/opt/java"],
    [stdout.match(/Maven home: (.+)/)?.[1], "/opt/maven"],
  ].filter(([real]) => real);
}

function named(name) {
  const scenario = scenarios.find((each) => each.name === name);
  if (!scenario) throw new Error(`No scenario is named ${name}`);
  return scenario;
}

const names = process.argv.slice(2);
for (const scenario of names.length > 0 ? names.map(named) : scenarios) {
  const bin = mavenBin(scenario);
  if (bin) {
    console.log(`${scenario.name}: exit ${record(scenario, bin)}`);
  } else {
    console.error(`${scenario.name}: not recorded; set MAVEN_39_HOME or MAVEN_4_HOME for Maven ${scenario.maven}`);
    process.exitCode = 1;
  }
}
