// Writes a synthetic Maven reactor as it looks after a failed build: the benchmark workload.
// The same arguments give the same bytes. Prints what it planted, as JSON.
//
//   make-reactor.js DIR small|medium|large|noisy|storm|varied
import { closeSync, mkdirSync, openSync, writeFileSync, writeSync } from "node:fs";
import { join } from "node:path";

const SHAPES = {
  small: { modules: 3, classes: 4, tests: 10, failEvery: 50, outputKiB: 1 },
  medium: { modules: 50, classes: 20, tests: 10, failEvery: 1000, outputKiB: 4 },
  large: { modules: 500, classes: 20, tests: 10, failEvery: 1000, outputKiB: 4 },
  // One report that is almost all captured output.
  noisy: { modules: 1, classes: 1, tests: 10, failEvery: 10, outputKiB: 1024 * 1024 },
  // Every test fails, for one cause.
  storm: { modules: 50, classes: 20, tests: 10, failEvery: 1, outputKiB: 1 },
  // Every test fails, each with a message of its own.
  varied: { modules: 50, classes: 20, tests: 10, failEvery: 1, outputKiB: 1 },
};

const [dir, shapeName] = process.argv.slice(2);
const shape = SHAPES[shapeName];
if (!dir || !shape) {
  console.error(`usage: make-reactor.js DIR ${Object.keys(SHAPES).join("|")}`);
  process.exit(2);
}

const range = (n) => Array.from({ length: n }, (_, i) => i);
const classPath = range(60)
  .map((i) => `/home/ci/.m2/repository/org/lib${i}/1.${i}/lib${i}-1.${i}.jar`)
  .join(":");
const properties = [
  ...range(55).map((i) => `    <property name="jvm.setting.${i}" value="value-of-setting-${i}"/>`),
  `    <property name="java.class.path" value="${classPath}"/>`,
  `    <property name="surefire.test.class.path" value="${classPath}"/>`,
].join("\n");
const outputKiB = `${"12:00:00.000 [main] DEBUG com.acme.Gateway - sent <order id=7/>".padEnd(127, ".")}\n`.repeat(8);
const runnerFrames = range(40)
  .map((i) => `\tat org.junit.platform.engine.Step${i}.execute(Step${i}.java:${i + 20})`)
  .join("\n");

function pom(artifactId, modules = []) {
  const list = modules.map((name) => `    <module>${name}</module>\n`).join("");
  return `<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>com.acme</groupId>
  <artifactId>${artifactId}</artifactId>
  <version>1.0</version>
${list ? `  <packaging>pom</packaging>\n  <modules>\n${list}  </modules>\n` : ""}</project>
`;
}

function failure(className, simpleName, test, serial) {
  const [tag, type, message] =
    shapeName === "storm"
      ? ["error", "java.net.ConnectException", `Connection to localhost:${40000 + (serial % 977)} refused`]
      : ["failure", "org.opentest4j.AssertionFailedError", `expected: <${serial}> but was: <${serial + 1}>`];
  const escaped = message.replaceAll("<", "&lt;").replaceAll(">", "&gt;");
  const trace = `${type}: ${message}\n\tat ${className}.case${test}(${simpleName}.java:${test + 3})\n${runnerFrames}\n`;
  return `    <${tag} message="${escaped}" type="${type}"><![CDATA[${trace}]]></${tag}>\n`;
}

const planted = { modules: shape.modules, reports: 0, tests: 0, failures: 0, reportBytes: 0 };

function writeReport(file, className, simpleName) {
  const fd = openSync(file, "w");
  const put = (text) => {
    planted.reportBytes += writeSync(fd, text);
  };
  const fails = range(shape.tests).map((t) => (planted.tests + t + 1) % shape.failEvery === 0);
  const failed = fails.filter(Boolean).length;
  const [errors, failures] = shapeName === "storm" ? [failed, 0] : [0, failed];
  put(
    `<?xml version="1.0" encoding="UTF-8"?>\n<testsuite version="3.0" name="${className}" time="0.12" tests="${shape.tests}" errors="${errors}" skipped="0" failures="${failures}">\n  <properties>\n${properties}\n  </properties>\n`,
  );
  for (const t of range(shape.tests)) {
    put(`  <testcase name="case${t}" classname="${className}" time="0.012">\n`);
    if (fails[t]) put(failure(className, simpleName, t, planted.tests + t));
    if (t === 0) {
      put("    <system-out><![CDATA[");
      for (let left = shape.outputKiB; left > 0; left -= 1024) put(outputKiB.repeat(Math.min(left, 1024)));
      put("]]></system-out>\n");
    }
    put("  </testcase>\n");
  }
  put("</testsuite>\n");
  closeSync(fd);
  planted.reports += 1;
  planted.tests += shape.tests;
  planted.failures += failed;
}

const names = range(shape.modules).map((m) => `service-${m}`);
mkdirSync(dir, { recursive: true });
writeFileSync(join(dir, "pom.xml"), pom("reactor", names));
for (const [m, name] of names.entries()) {
  const folder = (...parts) => {
    const path = join(dir, name, ...parts);
    mkdirSync(path, { recursive: true });
    return path;
  };
  const pkg = `com/acme/s${m}`;
  const [main, test, classes, testClasses] = [
    "src/main/java",
    "src/test/java",
    "target/classes",
    "target/test-classes",
  ].map((root) => folder(root, pkg));
  const reports = folder("target/surefire-reports");
  writeFileSync(join(dir, name, "pom.xml"), pom(name));
  for (const c of range(shape.classes)) {
    const simpleName = `Unit${c}Test`;
    const methods = range(shape.tests)
      .map((t) => `  @org.junit.jupiter.api.Test void case${t}() {}\n`)
      .join("");
    writeFileSync(join(main, `Unit${c}.java`), `package com.acme.s${m};\nclass Unit${c} {}\n`);
    writeFileSync(join(test, `${simpleName}.java`), `package com.acme.s${m};\nclass ${simpleName} {\n${methods}}\n`);
    writeFileSync(join(classes, `Unit${c}.class`), "");
    writeFileSync(join(testClasses, `${simpleName}.class`), "");
    writeReport(join(reports, `TEST-com.acme.s${m}.${simpleName}.xml`), `com.acme.s${m}.${simpleName}`, simpleName);
  }
}
console.log(JSON.stringify(planted));
