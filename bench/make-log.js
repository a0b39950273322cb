import { closeSync, openSync, writeSync } from "node:fs";

const MODULES = ["service-0", "service-1", "service-2"];

function suiteOutput(module, serial) {
  const suite = `com.acme.s${module.at(-1)}.Unit${serial % 4}Test`;
  const chatter = (step) => [
    `12:00:${String(step).padStart(2, "0")}.000 [main] DEBUG com.acme.Gateway - sent order ${serial}-${step} to the warehouse`,
    `[WARNING] retrying after an error: connection ${serial}-${step} was reset by the peer`,
    `\tat com.acme.Gateway.send(Gateway.java:${step + 1})`,
  ];
  return [
    `[INFO] Running ${suite}`,
    ...Array.from({ length: 60 }, (_, step) => chatter(step)).flat(),
    `[INFO] Tests run: 10, Failures: 0, Errors: 0, Skipped: 0, Time elapsed: 0.12 s -- in ${suite}`,
  ];
}

/** A console log for the `small` reactor: its tests print and print, and one compile error ends it. */
export function writeLog(path, mebibytes) {
  const file = openSync(path, "w");
  const put = (lines) => writeSync(file, `${lines.join("\n")}\n`);
  put(["[INFO] Scanning for projects..."]);
  for (const module of MODULES) {
    put([`[INFO] --- surefire:3.5.4:test (default-test) @ ${module} ---`]);
    let left = (mebibytes * 2 ** 20) / MODULES.length;
    for (let serial = 0; left > 0; serial += 1) left -= put(suiteOutput(module, serial));
  }
  put([
    "[INFO] BUILD FAILURE",
    "[ERROR] Failed to execute goal org.apache.maven.plugins:maven-compiler-plugin:3.13.0:compile (extra) on project service-2: Compilation failure",
    "[ERROR] /home/ci/reactor/service-2/src/main/java/com/acme/s2/Unit0.java:[2,7] cannot find symbol",
    "[ERROR] -> [Help 1]",
  ]);
  closeSync(file);
}
