// Small hand-made POMs and reports, for cases that need no real build.

export function escapeXml(text) {
  return text.replace(/[&<>"\n\r\t]/g, (char) => `&#${char.codePointAt(0)};`);
}

export function pom(artifactId, { modules = [], body = "" } = {}) {
  const listed = modules.map((module) => `<module>${module}</module>`).join("");
  const parent = listed && `<packaging>pom</packaging><modules>${listed}</modules>`;
  return `<project><groupId>shop</groupId><artifactId>${artifactId}</artifactId><version>1</version>${parent}${body}</project>`;
}

/** A testcase: passing, unless it has a `message`. */
export function testcase(className, name, { message, tag = "failure", type = "java.lang.AssertionError", trace } = {}) {
  const head = `<testcase name="${escapeXml(name)}" classname="${escapeXml(className)}" time="0.01"`;
  if (message === undefined) return `${head}/>`;
  const body = escapeXml(trace ?? `${type}: ${message}`);
  return `${head}><${tag} message="${escapeXml(message)}" type="${type}">${body}</${tag}></testcase>`;
}

export function suite(name, ...testcases) {
  return `<?xml version="1.0" encoding="UTF-8"?>\n<testsuite name="${name}">\n${testcases.join("\n")}\n</testsuite>\n`;
}

/** The files of one class's Surefire report. `tests` maps each name to the options of `testcase`. */
export function surefireReport(className, tests, module = ".") {
  const cases = Object.entries(tests).map(([name, options]) => testcase(className, name, options));
  return { [`${module}/target/surefire-reports/TEST-${className}.xml`]: suite(className, ...cases) };
}
