import { expect, test } from "vitest";
import { whyfail } from "../../support/cli.js";
import { writeFiles } from "../../support/folders.js";
import { describeWith, isOnPath } from "../../support/tools.js";
import { HEAD } from "../server.js";
import { startGithub } from "./github.js";
import { checkout, failed, recorded, SHOP } from "./world.js";

const ID = "test_cart-test_total";
const MENDED = { "cart.py": SHOP["cart.py"].replace("set(prices)", "prices") };

/** Reads a run with this job in a checkout of these files, and gives what runs further commands there. */
async function afterRun(job, files) {
  const { cwd, git } = checkout("unknown", files);
  const { env, links } = await startGithub([{ sha: job.commit ?? git("rev-parse", "HEAD"), jobs: [job] }]);
  expect((await whyfail(["why", links.run], { cwd, env })).status).toBe(1);
  return { cwd, git, run: (...words) => whyfail(words, { cwd }) };
}

describeWith("pytest", isOnPath("pytest"), "the findings of a CI run, in the checkout", () => {
  test.concurrent("are explained, reproduced, and seen to be fixed", async () => {
    const { cwd, run } = await afterRun(failed("test"));
    expect((await run("explain", ID)).stdout).toMatch(/Jobs: test\n.*> +5 +assert cart.total/s);
    expect(await run("repro", ID)).toMatchObject({ status: 1, stdout: expect.stringMatching(/^Reproduced/) });
    writeFiles(cwd, MENDED);
    expect(await run("repro", ID)).toMatchObject({ status: 0, stdout: expect.stringMatching(/^Fixed/) });
  });

  test.concurrent("that pass here come with what differed there", async () => {
    const output = recorded("total-fails")
      .replace(/linux -- Python [\d.]+/, "win32 -- Python 3.7.1")
      .replace("collected", "Seed: 1234\ncollected");
    const { run } = await afterRun(failed("test", "passes", { output, commit: HEAD }), MENDED);
    const { status, stdout } = await run("repro", ID);
    expect([status, stdout]).toEqual([0, expect.stringMatching(/^Passes here: /)]);
    expect(stdout).toMatch(
      /commit 1111111 there, \w{7} here; Python 3.7.1 there, 3[\d.]+ here;.* Windows there, \w+ here; seed 1234 there/,
    );
  });

  test.concurrent("are run with CI set, as they were there", async () => {
    const onlyInCi = {
      "cart.py": `import os\n${MENDED["cart.py"].replace("sum(prices)", "sum(prices) - ('CI' in os.environ)")}`,
    };
    expect((await (await afterRun(failed("test"), onlyInCi)).run("repro", ID)).status).toBe(1);
  });

  test.concurrent("are diagnosed", async () => {
    const { cwd, git, run } = await afterRun(failed("test"), MENDED);
    writeFiles(cwd, { "cart.py": SHOP["cart.py"] });
    git("commit", "--all", "--message", "Skip repeated prices");
    const { json } = await run("diagnose", ID, "--format", "json");
    expect(json).toMatchObject({ verdict: "change", commit: { subject: "Skip repeated prices" } });
  });
});
