// The signs that a line of any program's output is, or is not, about a failure. No pattern here is specific to one
// tool.
import { anyOf } from "../../../text/patterns.js";
import { SURE_PREFIX } from "../prefixes.js";
import { FAILING, REASON, TRANSLATED_ERROR, WRAPPER } from "../words.js";

/** What a logger or a wrapping tool puts first: `[info] `, `tool ERR! `, `DEBUG util.py:459: `, `web-1 | `. */
export const LABEL = new RegExp(
  `(?:${SURE_PREFIX.source})?` +
    /(?:##\[\w+\]| *\[[\w:./@-]{1,40}\](?: |$)|[a-z-]{2,12} (?:ERR!|error(?= |$))(?: |$)|[A-Z]{4,7} [\w.]+:\d+: {1,2}){0,2}/
      .source,
);
export const ERROR_LABEL = /error|ERR|fatal/i;
export const WARNING_LABEL = /warn/i;

/** Lines that report a pass, even if the test's name holds a word like "error". */
export const PASSED = /^\W{0,12}(?:[✓✔√]|ok\b)|\.{3} ?(?:ok|[Pp]assed)\b|\*\*\* SKIPPED|\bPASSED\b(?!.*FAIL)/;
/** Progress and success, which is never evidence unless it also has a strong sign. */
export const ROUTINE = anyOf([
  /^\W{0,12}(?:[✓✔√]|ok\b|OK\b|PASS(?:ED)?\b|SKIP(?:PED)?\b|XFAIL|XPASS|RUN\b|CONT\b|PAUSE\b|\+\] |Pass(?:ed|ing)\b)/, // ✓ reports an error
  /(?:\.\.+ ?|\s)(?:ok|OK|PASS(?:ED)?|[Pp]assed|SKIPPED|skipped|ignored|STARTED|XFAIL|SUCCESS|UP-TO-DATE|NO-SOURCE|FROM-CACHE|done\.?|yes|no)(?: +[[(][^\])]{1,40}[\])]| +[\d.]+ ?\w{1,3})?\.?$/, // test_errors ... ok
  /\] (?:PASSED|SKIPPED|XFAIL) |' (?:started|passed)\b/, // [gw0] [ 50%] PASSED test_errors
  /^\W{0,8}(?:Download|Upload|Fetch|Unpack|Extract|Install|Collect|Compil|Resolv|Receiv|Prepar|Select|Copy|Generat|Link|Build|Check|Load|Updat|Clon|Process|Us|Add|Remov|Creat|Writ|Read)(?:ing|ed)\b(?!.*\b(?:fail|error:))/, // Downloading error-ex 1.3
  /^\W{0,8}(?:Wrote|copying|creating|checking|inflating:|adding:?|byte-compiling|installing|Setting up|Requirement already|Progress\b|(?:Get|Hit|Ign):\d|remote: [CE])/,
  /^\s*[[(] ?\d+(?:%|\/\d+| of \d+)[\])] [A-Z][a-z]+(?:ing|t)\b|\d%\s*(?:\||\[[=#> ]{5})|[KMk]i?B\/s|^\s*[├└│+`|][─│├└┬+`| -]{2,}\S+@\d/, // [ 42%] Building, and trees of packages
  /^-- (?:Performing|Looking|Check|Detecting|Found)|^> \S+@\d\S* |: (?:Entering|Leaving) directory |^\s*[.*SsxX]{4,}(?: +[\d /]*[[(] *\d+%[\])])?$|^\S+ [.sxX]+ +\[ *\d+%\]$/,
  /(?:\|\s+[\d.]+%?\s+){3}|\s\d+\s+\d+\s+\d+%|\(\s*\d+\/\s*\d+\)$/, // a row of a coverage table
]);

/** Generic advice that tools print after any failure. */
export const BOILERPLATE = anyOf(
  [
    /^\W*(?:for (?:more|further) (?:info|detail|help)|please (?:include|report|refer|see|read)|this is (?:probably|most likely) (?:not )?a problem|visit http|re-?run (?:\w+ )?(?:with|using)|run with |to see the full|get more help|after correcting|you can get|make sure you have|if you do,|tell the author|or if that isn't|there is likely|not with \w+ itself|help \d\] http|try:$)/,
    /\b(?:complete|full) log of this run|debug(?:-\d+)?\.log$|^\W*(?:errno -?\d+|code E[A-Z]+|exit status \d+|argv ".*|\w+ +v[\d.]+|(?:linux|darwin) [\d.]+\S*|\w+ (?:bugs|owner ls) \S+)$|\bdeprecat|\bdocumentation about this|\b(?:return|exit) (?:code|status)(?: was)?:? 0$|\balready (?:installed|up.to.date)|^\W*(?:total time|finished at|final memory)\b|^\s*(?:real|user|sys)\s+\d+m/,
  ],
  "i",
);

/** Lines of a stack trace. */
export const STACK_FRAME = anyOf([
  /^\s*(?:at |from |# |#\d+ +|\d+: +)\S.*(?:[:(]\d+|\)$|\]$|0x[\da-f]{4})/, // at run (a.js:1:2)
  /^\s*(?:[\w$]+[./])+[\w$<>]+ ?\((?:[\w$]+\.\w+:\d+|Native Method|Unknown Source)\)$|^\s*\.\.\. \d+ (?:more|common)/,
  /^\s*\S+:\d+:in [`']|^\s+\S+:\d+ \+0x|^\s*\d+: +(?:0x|<?\w+::)/,
]);

const PLACE = /[\w)\]]\.[A-Za-z]\w{0,9}(?::\d+|\(\d+[,)]|:\[\d+,|"?,? line \d+)/.source;
export const HAS_PLACE = new RegExp(PLACE);
/** A word that stands alone, and is no part of a path, an option or a name. */
const word = (words: string, flags = ""): RegExp =>
  new RegExp(String.raw`(?<![\w/\\.=$-])(?:${words})(?![\w/\\=@-]|\.\w)`, flags);

/** A count of zero, as in `0 errors`. It is removed from a line before signs are looked for. */
export const NO_FAILURES =
  /\b(?:0|no|without) (?:\w+ )?(?:errors?|fail\w*|warnings?|problems?)\b|\b(?:errors?|fail\w*)(?:\(s\))? ?[:=] *0\b|\bexpected fail\w*/gi;

/** `The command "make" exited with 2.` */
export const EXIT_STATUS = /\bexited with \d+\.?$|\bterminated with exit\b/;
/** Where a line says this, the warnings are the failure. */
export const WARNINGS_FAIL =
  /(?:due to|because of) .{0,20}(?:-Werror|warnings)|warnings?(?: found and -Werror|.{0,30}\b(?:as|are) errors)|too many warnings|-?-fatal-warnings/i;
/** An echoed command, a compiler's command line, or a line of source: `+ if [ -z "$ERROR" ]` */
export const ECHO =
  /^(?:\$|\+{1,3}|>) (?:if|echo|export|set|\[|'\[')|^\$ |\s-W[a-z=-]+ .* -[a-zA-Z]|^\s*(?:raise|throw|except|catch|if|def|try)\b[ (:]/;
export const WARNING = /\b(?:[Ww]arn(?:ing)?|WARN(?:ING)?)\b|\wWarning: |^\W*(?:note|hint|info)\b/;
/** A line of a program's own log. A test that passes may write any number of errors there. */
export const LOGGED = /^.{0,40}\d\d:\d\d:\d\d|\b(?:DEBUG|TRACE|INFO)\b/;
/** A count of failures, as in `3 failed, 9 passed`. It shows that the cause is near, but is not the cause. */
export const TALLY =
  /\b[1-9]\d* (?:\w+ )?(?:fail(?:ed|ing|ures?)|errors?|problems?|offenses?)\b(?![:\w])|\b(?:fail(?:ed|ures?)?|errors)[:=]? +[1-9]\d*\b(?![.:/]\d)/i;

/** A line with no other words than these gives a verdict or a heading, and no cause: `** TEST FAILED **`. */
export const VERDICT_WORDS =
  /\b(?:fail\w*|errors?|abort(?:ed|ing)?|fatal|one|or|more|build|compil\w+|tests?|suites?|task|result|summary|some|there|was|were|with|an?|in|the|following|exception|count|total|short|info|\d\w*)\b|\P{L}/giu;
/** The verdict on a part of a build, by its name: `core ...... FAILURE [ 2 s]`. */
export const PART_FAILED =
  /\.{3} FAILURE \[|^(?:> Task )?:\S+ FAILED$|^FAIL\s+\S+\s+[\d.]+s$|^Test suite \S+ FAIL$|^FAILED: (?:\[code=\d+\] )?\S+$|\*\*\* Waiting for|^\S+@\d\S* \S+: `/;

/** A line of at least this weight surely reports a failure. */
export const STRONG = 8;

/** How surely a line with each sign is part of the cause, the surest first. */
export const SIGNS: [weight: number, sign: RegExp][] = [
  [10, new RegExp(String.raw`${PLACE}\S{0,12} ?(?:- )?(?:[Ff]atal|[Ee]rror|ERROR|Failure|FAILED)\b`)], // a.c:3:1: error: …
  [
    10,
    /^\W{0,8}(?:not ok\b(?!.*# (?:TODO|SKIP))|Fail(?:ure|ed)(?::|$|\/| tests?\b| +(?:->|→)))|^\s*(?:[✗✖✘×❌⨯✕]|● (?!Console)|\[-\] )/,
  ], // not ok 3 adds
  [10, word("FAIL|FAILED|FAILURES?")],
  [
    9,
    /^\W{0,8}(?:(?:[Ff]atal |[A-Z]\w+ )?[Ee]rror|ERROR|[Ff]atal|FATAL|panic|PANIC)(?:\[\w+\]| \w*\d+)?(?:[:!]| in | at )|^\W{0,4}(?:Problem|Issues?)(?: \d+)?: /,
  ], // error: …
  [
    9,
    /(?:^\W{0,8}|^E {2,}|Caused by: |Uncaught |thread "[^"]*" |: )(?:\w+(?:\.|::|\\))*\w*(?:[a-z]Error|Exception|Failure)\b(?: \[\w+\])?(?::|\)|$)|^\*\* \(/,
  ], // KeyError: 'id'
  [
    9,
    /segmentation fault|core dumped|\bpanicked at|\bSIG(?:SEGV|ABRT|KILL|BUS|ILL)\b|\bassert(?:ion)?\b.{0,200}\bfail|out of memory|no space left|(?<![\w-])Killed(?![\w-])|undefined (?:reference|symbol)|command not found|Sanitizer: |DATA RACE|^E: /i,
  ],
  [
    9,
    /\.\.\. ?(?:ERROR|\*failed\*)|\[ *ERROR +\]|^\W{0,8}\d+\. (?:Failure|Error)\b|\((?:\w+::)*\w+Error\)$|\b(?:[Ff]atal|[Pp]arse|[Ss]yntax) error\b/,
  ], // test_adds ... ERROR
  [
    8,
    /^\s*\d+\) \S|^E {3}|^Traceback \(|: (?:fatal )?error\b|^\s*\d+:\d+ +error |^! [A-Z]|^!!+ |\*\*\* [A-Za-z][^*]*$/,
  ], // 1) Cart adds up
  [
    7,
    /^\W{0,12}(?:expected|actual|got|received|want(?:ed)?|but (?:was|got)|left|right)\b ?[:=]|\bexpected\b.{1,200}\b(?:but|got|to (?:be|equal|have|match))\b/i,
  ],
  [
    7,
    /^\W{0,8}(?:Could ?n[o']t|Can ?not|Can't|Unable to|Failed to|error) |No such file or dir|Permission denied|Connection (?:refused|reset|timed out)/,
  ], // Could not find a.txt
  [7, /\w failed(?::| (?:on|at|in|with|to|because|while)\b)|^\W{0,4}(?:Reason|Cause): |\btest returned [1-9]/], // send failed on line 9
  [7, TRANSLATED_ERROR],
  [6, word("ERROR|FATAL|CRITICAL|SEVERE|TIMEOUT")],
  [6, /^(?:diff |@@ -\d|--- \S.*[^-]$|\+\+\+ \S.*[^+]$)/],
  [5.5, new RegExp(String.raw`^\W{0,4}\S*${PLACE}[\d:,)\]]*(?: +\S|:\p{L})`, "u")], // a.py:3:1: E128 under-indented
  [5, word("fail(?:s|ed|ing|ures?)?|errors?|fatal|abort(?:ed|ing)?|crash(?:ed)?|timed out|broken|violations?", "i")],
  [4.5, /(?<![\w.:/-])[45]\d\d\]? +(?:https?:|[A-Z][a-z]+ )|\b(?:HTTP|status|code):? [45]\d\d\b/], // 404 https://example.com
  [4, FAILING],
  [3.5, REASON],
];

export { REASON, WRAPPER };
