import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { renderDiagnosis } from "../../src/app/diagnose-document.ts";
import { commandRequoter } from "../../src/app/shell.ts";
import { whyfail } from "../support/cli.js";
import { folderWith, writeFiles } from "../support/folders.js";
import { BUILD, diagnose, FEW_RUNS, fees, shop } from "./shop.js";

function brokenShop(subject = "Raise the tax", text = fees(11)) {
  const { root, save } = shop();
  return { cwd: root, short: save(subject, { "tax.sh": text }).slice(0, 7) };
}

test("the text names the commit and shows the hunk", async () => {
  const { cwd, short } = brokenShop();
  expect((await diagnose(cwd, [])).stdout.split("\n").slice(0, 5)).toEqual([
    `Fails alone. Passed before commit ${short}.`,
    `  ${short} Raise the tax`,
    "  tax.sh:3",
    "    | -TAX=10",
    "    | +TAX=11",
  ]);
});

test("--diagnose adds one line to the Markdown, and the saved report keeps it", async () => {
  const { cwd, short } = brokenShop();
  const plain = await whyfail(["run", "--format", "markdown", ...BUILD], { cwd });
  const output = join(folderWith(), "report.json");
  const { status } = await whyfail(["ci", "--diagnose", "--format", "json", "--output", output, ...BUILD], { cwd });
  expect(status).toBe(plain.status);
  const line = `- Diagnosis: \`change\`. Fails alone. Passed before commit \`${short}\`. To blame: \`${short} Raise the tax\`, at \`tax.sh:3\`\n`;
  for (const words of [
    ["merge", output],
    ["why", "--last"],
  ]) {
    const { stdout } = await whyfail([...words, "--format", "markdown"], { cwd });
    expect(stdout).toContain(line);
    if (words[0] === "why") expect(stdout.replace(line, "")).toBe(plain.stdout);
  }
});

test("--diagnose that runs out of time changes neither the result nor the status", async () => {
  const { cwd } = brokenShop();
  const { json, status } = await whyfail(["run", "--diagnose-time", "0.001", "--format", "json", ...BUILD], { cwd });
  expect({ status, result: json.result }).toEqual({ status: 1, result: "failed" });
  expect(json.findings[0].diagnosis?.verdict ?? "inconclusive").toBe("inconclusive");
});

test("experiments that pass leave the last run, its log and its reports as they were", async () => {
  const { cwd } = brokenShop("Raise the tax", `echo first; ${fees(11)}`);
  const first = await whyfail(["run", "--format", "json", ...BUILD], { cwd });
  writeFiles(cwd, { "tax.sh": fees(10) });
  expect(await whyfail(["diagnose", "shop", ...FEW_RUNS], { cwd })).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("gone"),
  });
  expect((await whyfail(["why", "--last", "--format", "json"], { cwd })).json).toEqual(first.json);
  expect(readFileSync(/Full log: (.*)/.exec(first.stderr)[1], "utf8")).toBe("first\n");
  expect(readFileSync(join(cwd, "junit.xml"), "utf8")).toContain("tax is 11");
});

test("secrets in a hunk or a subject are removed, and Markdown keeps both as text", async () => {
  const [known, labelled] = ["Zk3pQ9vLx27mWd", "h4Tr8nBq61sYe"];
  const text = fees(`11\nDB_PASSWORD=${labelled}\n# \`\`\` ${known}`);
  const { cwd } = brokenShop(`Use ${known} <img src=x> for ann@example.com`, text);
  const env = { SHOP_TOKEN: known };
  const saved = await whyfail(["run", "--diagnose", "--format", "json", ...BUILD], { cwd, env });
  const comment = await whyfail(["why", "--last", "--format", "markdown"], { cwd, env });
  const page = await whyfail(["diagnose", "shop", ...FEW_RUNS, "--format", "markdown"], { cwd, env });
  for (const { stdout } of [saved, comment, page]) expect(stdout).not.toMatch(new RegExp(`${known}|${labelled}`));
  for (const { stdout } of [comment, page]) {
    expect(stdout).toMatch(/`\w{7} Use [^`]*<img src=x>[^`]*`/);
    expect(stdout).not.toContain("ann@example.com");
  }
  expect(page.stdout).toMatch(/\n````diff\n-TAX=10\n\+TAX=11\n\+DB_PASSWORD=.*\n.*\n````\n/);
});

test("the command is quoted for the shell that is asked for, alone and in a report", () => {
  const command = "RATE=3 shop test 'it'\\''s'";
  const diagnosis = { verdict: "order", summary: "Fails after one.", runs: { total: 9, failed: 4 }, command };
  const alone = JSON.parse(renderDiagnosis(diagnosis, "json", { shell: "powershell" }));
  expect(alone).toMatchObject({ command: expect.stringMatching(/\$env:RATE.* 'it''s'/), shCommand: command });
  expect(commandRequoter(".", "powershell")({ diagnosis }).diagnosis).toEqual(alone);
  expect(renderDiagnosis(diagnosis, "text", { shell: "sh" })).toContain(`$ ${command}\n`);
});
