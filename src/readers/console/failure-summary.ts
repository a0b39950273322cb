import { anyOf } from "../../text/patterns.js";

/** The summary line of a test run that failed. */
const SUMMARY = anyOf([
  /^(?:\[\w+\] )?Tests run: \d+, Failures: (?:[1-9]|0, Errors: [1-9])\d*(?:, \w+: \d+){0,3}$/, // Surefire, JUnit
  /^(?:\[\w+\] )?BUILD FAIL(?:URE|ED\b)|^\d+ tests? completed, [1-9]\d* failed/, // Maven, Gradle, Ant
  /^(?:=+ )?(?:\d+ \w+, ){0,5}[1-9]\d* (?:failed|errors?)(?:, \d+ \w+){0,6} in [\d.]+s/, // pytest
  /^FAILED \((?:failures|errors)=/, // unittest
  /^ {0,8}(?:Tests|Test Suites|Test Files):? +[1-9]\d* failed/, // Jest, Vitest
  /^ {2}[1-9]\d* failing$|^[#ℹ] fail [1-9]/, // Mocha, TAP
  /^FAIL\t\S|^test result: FAILED\./, // Go, Rust
  /^(?:\d+ \w+, ){0,3}\d+ (?:tests?|examples?|assertions?), [1-9]\d* failures?\b/, // ExUnit, RSpec, minitest
  /^FAILURES!+$|^Failed! +- Failed: |^\d+% tests passed, [1-9]\d* tests failed/, // PHPUnit, .NET, CTest
]);

export function sumsUpFailures(line: string): boolean {
  return SUMMARY.test(line);
}
