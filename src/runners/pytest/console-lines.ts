// The kinds of line that pytest prints.

const ID = String.raw`([^\s[]{1,500}(?:\[.{0,1000}?\])?)`;
const VERDICT = "(PASSED|FAILED|ERROR|SKIPPED|XFAIL|XPASS|RERUN|RETRIED)";
export const LINES = {
  starts: /^=+ test session starts =+$/,
  /** `=== 1 failed, 2 passed in 0.12s ===`, or the same without the rules under -q. */
  total:
    /^(=+ )?((?:[\d/]+ (?:passed|failed|errors?|skipped|deselected|warnings?|x(?:fail|pass)ed|tests? collected)|no tests (?:ran|collected))[\w ,()-]{0,200}?) in [\d.]+(?:s\b| seconds)/,
  /** `=== FAILURES ===` */
  part: /^=+ (test session starts|X?FAILURES|ERRORS|X?PASSES|RERUNS|[\w -]{1,30} summary(?: info| \(final\))?|slowest [\w ]*durations|tests coverage) =+$/,
  /** The last line of progress. */
  isThrough: /\[100%\]$/,
  /** `..F.  [ 50%]`, under -q. */
  dots: /^[.sFExX]{1,200} +\[ *\d+%\]$/,
  /** `___ TestCart.test_total[net] ___` */
  section: /^_+ (?!(?:_ )*_*$)(.{1,2000}?) _+$/,
  /** `tests/test_cart.py::test_total PASSED  [ 50%]` */
  verbose: new RegExp(`^(?=\\S{1,500}::)${ID}(?: <- \\S+)?(?: ${VERDICT}\\b| |$)`),
  verdict: new RegExp(`^${VERDICT}(?: +\\[.*)?$`),
  /** `[gw0] [ 50%] PASSED tests/test_cart.py::test_total` */
  ofWorker: new RegExp(`^\\[gw\\d+\\] (?:\\[[ \\d%/]+\\] )?${VERDICT} ${ID} ?$`),
  /** `FAILED tests/test_cart.py::test_total - assert 41 == 42` */
  listed: new RegExp(`^(FAILED|ERROR|PASSED|SUBFAIL(?:ED)?)([[(].{0,300}?[\\])])? ${ID}(?: - (.*))?$`),
  /** `shop/cart.py   12   3   75%   4-6` */
  coverage: /^(\S+\.py) +\d+ +([1-9]\d*) +(?:\d+ +\d+ +)?[\d.]+%(?: +(\d.*))?$/,
  /** `!!! Interrupted: 1 error during collection !!!` */
  stopped: /^!+ ((?:Interrupted|stopping after|KeyboardInterrupt|_pytest|xdist).{0,500}?) !+$/,
  conftest: /^ImportError while loading conftest '(.*)'\.$/,
  /** What pytest may still print after its last test, outside any part. */
  ofEnd: /^(?:[\s!]|$|INTERNALERROR>|[A-Z]{5,9}\b|-+ coverage: )|\[100%\]$/,
  /** What a shell, make, npm, tox or nox prints after a pytest that ended without a summary. */
  after:
    /^(?:g?make(?:\[\d+\])?: \*|npm (?:error|ERR!)|\S+: exit -?\d+ \(|ERROR: InvocationError|nox > |\S+: line \d+: |Killed|Segmentation fault|Aborted)/,
};
export const LANDMARKS = [
  LINES.starts,
  LINES.total,
  LINES.conftest,
  /^=+ (?:FAILURES|ERRORS|short test summary info|tests coverage) =+$/,
  /^-+ coverage: platform /,
  LINES.dots,
  /^(?:FAILED|ERROR) \S{1,500}\.py::/,
  /^\S{1,500}\.py::\S.{0,1000} (?:PASSED|FAILED|ERROR) +\[/,
];
