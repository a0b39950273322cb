// Kinds of words that any program may print about a failure.
import { anyOf } from "../../text/patterns.js";

/** Words that say what is wrong. */
export const REASON = anyOf(
  [
    /\b(?:not (?:found|exist|defined|declared|allowed|permitted|supported|set|installed|recognized|available|valid|executable|authorized|formatted|running|match|a |be found)|no (?:such|space|matching|default|secret|permission|suitable|\w+ (?:found|named|binary)))/,
    /\b(?:missing|denied|refused|rejected|invalid|illegal|unknown|unsupported|unrecognized|unexpected|expected|undefined|unresolved|unsatisfied|unauthorized|forbidden|incompatible|inappropriate|mismatch\w*|malformed|corrupt\w*|conflict\w*|duplicate\w*|expired|exceed\w*|timed out|out of memory|already (?:exists|in use|allocated)|requires?d?|must|too (?:many|long|large|old)|syntax error|killed|actual(?:ly)?)\b/,
    /\b(?:cannot|can't|could not|couldn't|unable to|failed to) (?:find|resolve|open|read|load|connect|parse|locate|access|bind|write|delete|determine)\b|\bdoesn't (?:exist|match)|\bPKIX\b/,
  ],
  "i",
);

/** Words that only say that something is wrong. */
export const FAILING = /\b(?:errors?|fatal|fail(?:s|ed|ure)?|cannot|can't|could not|couldn't|unable to)\b|^\s*[✖✗×●]/i;

/** How a test tool marks a failed test's name, above its error. */
export const NAMES_FAILURE = /^\s*[✖✗×●]|\bFAILED$/;

/** A line that says what is being done, which may name the faults that it checks for. */
export const PROGRESS = /^[\s>*-]*(?!Missing|Nothing|Warning|Conflicting)[A-Z][a-z]+ing\b(?!:)/;

/** The message of a program that ran another, or that only points at earlier output. */
export const WRAPPER = anyOf(
  [
    /\bexit(?:ed)?[ -]?(?:with )?(?:an error|(?:error |exit |return )?(?:code|value|status))|\bnon-?zero\b|\b(?:returned|return code|result of \S+ execution is):? '?-?\d|did not exit cleanly|failed with (?:status|code)/,
    /\bthe following errors? occurred\b|\b(?:are|were) test failures|\b\d+ (?:tests? failed|error\(s\))|\bfailed:? \d+,|\(\d+ failed\)/,
    /\b(?:see|check|review|look at|refer to|consult)\b(?![^.:]{0,40}\breport\b)[^.:]{0,40}\b(?:above|logs?|output|details|messages?|errors?)\b|\b(?:errors?|messages?|output|log\w*|listed) above\b|\blook above\b/,
    /\b(?:command|execution|task|script|build|compilation)(?: execution)? (?:has )?failed\W*$|\bELIFECYCLE\b|\bfailed at the \S+ \S+ script|^make(?:\[\d+\])?: \*\*\* \[/,
    /\b(?:found|had|has|have|with|are|were|detected) \d+ (?:[\w-]+ ){0,2}(?:errors?|violations?|issues?|problems?|files?|warnings?)|^\W*(?:\d+|one|two|three) (?:errors?|problems?|warnings?)\b|\bsome files\b/,
  ],
  "i",
);

/** "Error:" in the languages that compilers are translated to. */
export const TRANSLATED_ERROR = /(?:^|\s)(?:错误|錯誤|エラー|오류|Fehler|erreur|errore|erro|ошибка) ?[:：]/i;

/** Lines that report no failure, whatever words they hold. */
export const NOISE = anyOf(
  [
    /^\s*(?:at \S.*(?:\)|:\d+)(?: ~?\[.*\]| \{)?$|\.\.\. \d+ (?:more|common)|… \w+ lines? left out|\d+ \||> ?\d+ \|)|^(?:[^\w\u00c0-\u1fff\u3040-\ud7af]|_)*$/,
    /\s{2}at \S+ \(\S+:\d+\)$/,
    /^\s*(?:Download|Upload)(?:ing|ed)\b|^\s*Progress \(|\b(?:0|no) (?:errors?|fail\w*)\b|\b(?:errors|failures|failed): 0\b|\bdeprecated\b/,
    /^\s*(?:for (?:more|further) (?:info|detail|help)|please (?:include|report|refer|see)|this is (?:probably|most likely) (?:not )?a problem|visit http|command line was|refer to the)|\b(?:complete|full) log of this run|debug(?:-\d+)?\.log$|^\s*errno -?\d+$/,
  ],
  "i",
);
