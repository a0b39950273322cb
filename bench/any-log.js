// Times `why --log` on large logs of several kinds, with no checkout, against a script that only splits them into lines.
//   node bench/any-log.js [MEBIBYTES] [KIND…]
import { spawnSync } from "node:child_process";
import { closeSync, mkdtempSync, openSync, rmSync, writeSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const CLI = fileURLToPath(new URL("../dist/whyfail.cjs", import.meta.url));
const ROUNDS = Number(process.env.ROUNDS ?? 3);
const SPLIT = `
  let [lines, rest] = [0, ""];
  require("node:fs").createReadStream(process.argv[1], "utf8").on("data", (text) => {
    const parts = (rest + text).split("\\n");
    rest = parts.pop();
    lines += parts.length;
  });`;
const USAGE = `data:text/javascript,process.on("exit", () => console.error("\\n" + JSON.stringify(process.resourceUsage())))`;

const stamped = (line) => `2026-01-02T03:04:05.1234567Z ${line}`;
const CAUSE = "planted: the rate table is missing";
const KINDS = {
  plain: {
    line: (n) => `[${n}/9000000] cc -O2 -Iinclude -c src/part${n % 977}/unit${n}.c -o build/part${n % 977}/unit${n}.o`,
    end: [`fatal: ${CAUSE}`, "make: *** [Makefile:9: all] Error 1"],
  },
  github: {
    start: ["##[group]Run ./build.sh", "shell: /usr/bin/bash -e {0}", "##[endgroup]"].map(stamped),
    line: (n) => stamped(`\x1b[32mcopying\x1b[0m assets/part${n % 977}/picture${n}.png to public/part${n % 977}`),
    end: [CAUSE, "##[error]Process completed with exit code 1."].map(stamped),
  },
  errors: {
    line: (n) =>
      `12:00:${String(n % 60).padStart(2, "0")} ERROR [worker-${n % 8}] request ${n} failed: connection refused, will retry`,
    end: [`fatal: ${CAUSE}`, "make: *** [Makefile:9: all] Error 1"],
  },
  pytest: {
    start: [
      "============================= test session starts ==============================",
      "collected 9000000 items",
      "",
    ],
    line: (n) => `tests/part${n % 977}/test_cart.py::test_adds_up[${n}] PASSED                          [ 42%]`,
    end: [
      "=========================== short test summary info ============================",
      `FAILED tests/test_rates.py::test_loads - KeyError: '${CAUSE}'`,
      "======================== 1 failed, 9 passed in 900.00s =========================",
    ],
  },
  go: {
    line: (n) => `=== RUN   TestCart${n}\n--- PASS: TestCart${n} (0.00s)`,
    end: [
      "=== RUN   TestRates",
      `    rates_test.go:9: ${CAUSE}`,
      "--- FAIL: TestRates (0.00s)",
      "FAIL",
      "FAIL\texample.com/shop\t9.000s",
    ],
  },
  gradle: {
    start: ["> Task :test"],
    line: (n) => `    12:00:01.123 [Test worker] INFO shop.Cart - added item ${n} to cart ${n % 977}`,
    end: [
      "> Task :test FAILED",
      "FAILURE: Build failed with an exception.",
      "* What went wrong:",
      "Execution failed for task ':test'.",
      `> ${CAUSE}`,
      "BUILD FAILED in 9m",
    ],
  },
};

function writeLog(path, { start = [], line, end }, mebibytes) {
  const file = openSync(path, "w");
  const write = (lines) => writeSync(file, lines.map((it) => `${it}\n`).join(""));
  let size = write(start);
  for (let n = 0; size < mebibytes * 2 ** 20; n += 1000)
    size += write(Array.from({ length: 1000 }, (_, at) => line(n + at)));
  write(end);
  closeSync(file);
}

/** The best of a few rounds. */
function measure(folder, args) {
  const rounds = Array.from({ length: ROUNDS }, () => {
    const begun = performance.now();
    const { stdout, stderr } = spawnSync(process.execPath, ["--import", USAGE, ...args], {
      cwd: folder,
      encoding: "utf8",
      env: {},
    });
    const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(stderr.trim().split("\n").at(-1));
    return {
      ms: performance.now() - begun,
      cpu: (userCPUTime + systemCPUTime) / 1000,
      mebibytes: maxRSS / 1024,
      stdout,
    };
  });
  return rounds.sort((a, b) => a.ms - b.ms)[0];
}

const [size = 256, ...chosen] = process.argv.slice(2);
const folder = mkdtempSync(join(tmpdir(), "any-log-"));
try {
  console.log("| Log | whyfail | Splitting it | Ratio | Ratio of CPU time | Peak memory |\n|---|---|---|---|---|---|");
  for (const name of chosen.length > 0 ? chosen : Object.keys(KINDS)) {
    writeLog(join(folder, "job.log"), KINDS[name], Number(size));
    const own = measure(folder, [CLI, "why", "--log", "job.log"]);
    if (!own.stdout.includes(CAUSE)) throw new Error(`the answer for ${name} lacks its cause:\n${own.stdout}`);
    const split = measure(folder, ["-e", SPLIT, "job.log"]);
    const times = [own, split].map(({ ms }) => `${(ms / 1000).toFixed(2)} s`);
    const ratios = [own.ms / split.ms, own.cpu / split.cpu].map((it) => it.toFixed(1));
    console.log(`| ${[name, ...times, ...ratios, `${Math.round(own.mebibytes)} MiB`].join(" | ")} |`);
  }
} finally {
  rmSync(folder, { recursive: true });
}
