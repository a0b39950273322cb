// Tells where a passage of the log starts and ends.
import { GOAL_FAILED } from "./goal-failure.js";
import type { LogLine } from "./line.js";
import { RESULTS_HEADING } from "./results.js";

/** Lines that belong together, and that may explain a failure. */
export interface Passage {
  kind: "closing" | "trace" | "poms" | "rule" | "coverage" | "compiler" | "test" | "results" | "jvm";
  level: LogLine["level"];
  /** The module that was building, as far as a log without thread names tells. */
  project?: string;
  /** For a test: the suite whose result was printed last. */
  suite?: string;
  lines: string[];
}

/** `Rule 0: org.apache.maven.enforcer.rules.version.RequireJavaVersion failed with message:` */
export const RULE_FAILED = /^Rule \d+: (\S+) failed(?: with message:| without a message)?\s*/;
/** `/src/Cart.java:[3,9] `, `e: /src/Cart.kt: (3, 9): `, `/src/Cart.scala:3: error: ` */
export const COMPILER_POSITION =
  /^(?:e: )?(\S.{0,1000}?\.(?:java|kts?|scala|groovy)):(?: ?[[(](\d+)(?:, ?(\d+))?[\])]:?| ?(\d+)(?::(\d+))?:?) ?(?:error: )?/;
/** What a JVM prints when it cannot start, or crashes: `Unrecognized VM option 'Foo'`, `#  SIGSEGV (0xb) at …` */
export const JVM_ERROR =
  /^(?:Unrecognized (?:VM )?option|Improperly specified VM option|Invalid (?:initial|maximum|thread) |Error(?:: Could not (?:create the Java|find or load main|open))|Error occurred during initialization of|FATAL ERROR in native method|Exception in thread "main" |Error opening zip file|Could not reserve enough space|Too small (?:initial|maximum) heap|Terminating due to java\.lang\.OutOfMemoryError|# +(?:SIG[A-Z]+ |There is insufficient memory))/;
/** `shop.CartTest.addsUp -- Time elapsed: 0.01 s <<< FAILURE!` */
const TEST_FAILED = /<<< (?:FAILURE|ERROR)!$/;
/** Up to 2.19, Surefire's lines have no level, so only their text marks the end of a trace. */
const AFTER_TRACE = /^(?:Running [\w.$]+$|Results ?:$|Tests run: \d)/;
/** The advice that follows Maven's closing errors. */
const EPILOGUE =
  /^(?:To see the full stack trace|Re-run Maven using|For more information about|After correcting the problems)/;

export function startsPassage({ level, text }: LogLine, open: Passage | undefined): Passage["kind"] | undefined {
  if (level === "ERROR" && (text.startsWith(GOAL_FAILED) || text === "Error executing Maven.")) return "closing";
  if (level === "ERROR" && text.startsWith("The build could not read ")) return "poms";
  if (open?.kind === "closing" || open?.kind === "poms" || (open?.kind === "trace" && !level)) return undefined;
  if (level === "ERROR" || level === "WARNING") {
    if (text.startsWith("Rule violated for ")) return "coverage";
    if (RULE_FAILED.test(text)) return "rule";
  }
  if (level === "INFO") return undefined;
  if (TEST_FAILED.test(text) && text.includes("Time elapsed") && !text.startsWith("Tests run:")) return "test";
  if (RESULTS_HEADING.test(text) && level !== "WARNING") return "results";
  if (open?.kind === "results") return undefined;
  if (level && COMPILER_POSITION.test(text)) return "compiler";
  return open?.kind !== "test" && JVM_ERROR.test(text.replace(/^\[stderr\] /, "")) ? "jvm" : undefined;
}

export function continues({ kind, level: passageLevel }: Passage, { level, text }: LogLine): boolean {
  if ((kind === "test" || kind === "results") && AFTER_TRACE.test(text)) return false;
  if (kind === "results") return level === undefined || level === passageLevel || text === "";
  if (level === undefined) return kind !== "compiler" || text.startsWith(" ");
  if (level !== passageLevel) return false;
  if (kind === "closing" || kind === "poms") return !EPILOGUE.test(text);
  return kind === "rule" ? !/^Rule \d+: /.test(text) : kind === "jvm" || (kind === "compiler" && text.startsWith(" "));
}
