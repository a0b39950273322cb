// Source files for scenarios. Findings point at a line by its text, so adding an import cannot make them wrong.

export const JUNIT5 = ["static org.junit.jupiter.api.Assertions.*", "org.junit.jupiter.api.*"];
export const JUNIT4 = ["static org.junit.Assert.*", "org.junit.*"];

export function source(path, text) {
  return { path, text };
}

export function mainClass(className, body, imports = [], modulePath = "api") {
  return javaClass(modulePath, "main", className, body, imports);
}

export function testClass(className, body, imports = JUNIT5, modulePath = "api") {
  return javaClass(modulePath, "test", className, body, imports);
}

export function filesOf(...sources) {
  return Object.fromEntries(sources.map(({ path, text }) => [path, text]));
}

/** "file:line" of the only line that holds `needle`. */
export function at({ path, text }, needle) {
  const lines = text.split("\n").flatMap((line, index) => (line.includes(needle) ? [index + 1] : []));
  if (lines.length !== 1) throw new Error(`${path}: expected one line with ${needle}, found ${lines.length}`);
  return `${path}:${lines[0]}`;
}

/** The finding for a test of class `test` whose assertion fails on the line that holds `needle`. */
export function failure(test, needle, rest) {
  const { modulePath, className } = test;
  return { failureKind: "failure", modulePath, location: at(test, needle), testClass: className, ...rest };
}

/** The same for a test that throws there. */
export function error(test, needle, rest) {
  return failure(test, needle, { failureKind: "error", ...rest });
}

function javaClass(modulePath, sourceSet, className, body, imports) {
  const blocks = [
    `package ${className.slice(0, className.lastIndexOf("."))};`,
    imports.map((name) => `import ${name};`).join("\n"),
    body.trim(),
  ];
  const path = `${modulePath}/src/${sourceSet}/java/${className.replaceAll(".", "/")}.java`;
  return { path, text: `${blocks.filter(Boolean).join("\n\n")}\n`, modulePath, className };
}
