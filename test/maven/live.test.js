import { dirname } from "node:path";
import { expect, test } from "vitest";
import { shell, whyfail } from "../support/cli.js";
import { folderWith, writeFiles } from "../support/folders.js";
import { describeWith, isOnPath } from "../support/tools.js";
import { expectOutcome } from "./outcome.js";
import { mavenBin, writeScenario } from "./project.js";
import { scenarios } from "./scenarios.js";

const chosen = scenarios.filter(({ quick }) => quick || process.env.WHYFAIL_ALL_SCENARIOS);

for (const version of new Set(chosen.map(({ maven }) => maven))) {
  const bin = mavenBin({ maven: version });
  const tool = `Maven ${version ?? "on PATH"}`;
  describeWith(tool, version ? bin !== undefined : isOnPath("mvn"), `real builds with ${tool}`, () => {
    const env = version && bin && { PATH: `${dirname(bin)}:${process.env.PATH}` };
    test.for(chosen.filter(({ maven }) => maven === version))("$name", async (scenario, { annotate }) => {
      const cwd = folderWith();
      writeScenario(cwd, scenario);
      const { json: report, status } = await whyfail(["run", "--format", "json", "--", "mvn", "-B", ...scenario.args], {
        cwd,
        env,
      });
      expectOutcome(report, scenario);
      expect(status === 0).toBe(scenario.result === "passed");

      for (const command of new Set(report.findings.map(({ reproduceCommand }) => reproduceCommand))) {
        const again = await pasteInFreshCheckout(command, scenario, env);
        const covered = report.findings.filter(({ reproduceCommand }) => reproduceCommand === command);
        expect(fingerprints(again.findings), command).toEqual(expect.arrayContaining(fingerprints(covered)));
        await annotate(`reproduced: ${command}`);
      }
    });
  });
}

/** No report or class of the first build is there, so whatever is found, the command brought about. */
async function pasteInFreshCheckout(command, scenario, env) {
  const cwd = folderWith();
  writeScenario(cwd, scenario);
  const { status, stdout, stderr } = await shell(command, { cwd, env });
  expect(status, command).not.toBe(0);
  writeFiles(cwd, { "build.log": stdout + stderr });
  return (await whyfail(["why", "--log", "build.log", "--format", "json"], { cwd })).json;
}

function fingerprints(findings) {
  return findings.map(({ fingerprint }) => fingerprint);
}
