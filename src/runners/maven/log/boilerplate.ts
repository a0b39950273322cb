import { oneLine } from "../../../text/clean.js";
import { MESSAGE_LIMIT } from "../../../text/headline.js";

/** The text that Maven puts around a cause, the least useful first. */
const BOILERPLATE = [
  // // `realm = plugin>org.apache…`, and the class path that follows
  /\n-{20,}\nrealm = [\s\S]*?\n-{20,}(?![\s\S]*\n-{20,})/g,
  // // `Execution default of goal a:b:1:c failed: `
  /Execution \S+(?: \S+){0,8}? of goal \S+ failed[:.] ?/g,
  // // `This failure was cached in the local repository and resolution is not reattempted until …`
  /(?:\.? This failure was cached in the local repository and|,) resolution (?:is not|will not be) reattempted until the update interval of \S+ has elapsed or updates are forced/g,
  // // `Could not resolve dependencies for project shop:api:jar:1.0: `
  /Could not (?:resolve|collect) dependencies for project [^\s:]+(?::[^\s:]+){2,4}:?\s*/g,
  // // `The following artifacts could not be resolved: a:b:jar:1 (absent): `
  /The following artifacts could not be resolved: \S+ \((?:absent|present)[^)]{0,40}\): /g,
  // // `Failed to read artifact descriptor for a:b:jar:1`
  /Failed to read artifact descriptor for \S+\s+(?:Caused by: )?/g,
  // // The package in `java.io.IOException: `
  /\b(?:[a-z]\w{0,40}\.){2,12}(?=[A-Z][\w$]{0,100}(?:Exception|Error): )/g,
  // // `transfer failed for <address>: `
  /(?:transfer|Transfer) failed for \S+:? /g,
];

/** Removes boilerplate from a message that is too long to show, until it fits. */
export function withoutBoilerplate(message: string): string {
  return BOILERPLATE.reduce(
    (text, pattern) => (oneLine(text).length > MESSAGE_LIMIT ? text.replace(pattern, "") : text),
    message,
  );
}
