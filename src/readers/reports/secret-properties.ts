import { isSecretName } from "../../redaction/secrets.js";
import type { TextSource } from "../../system/read-text.js";
import { readXmlFile } from "../xml/read.js";

/** Surefire writes every `-D` value into a report's properties, which tells us what to redact from its messages. */
export function createSecretReader(): (report: TextSource) => string[] {
  let previous: Buffer | undefined;
  return (report) => {
    // A module's reports all have the same properties, and comparing them is faster than parsing them.
    const properties = typeof report === "string" ? undefined : propertiesOf(report);
    if (previous && properties?.equals(previous)) return [];
    previous = properties && Buffer.from(properties);
    return secretProperties(report);
  };
}

function propertiesOf(bytes: Buffer): Buffer | undefined {
  const [from, to] = [bytes.indexOf("<properties>"), bytes.indexOf("<testcase")];
  return from >= 0 && to > from ? bytes.subarray(from, to) : undefined;
}

function secretProperties(report: TextSource): string[] {
  const secrets: string[] = [];
  readXmlFile(report, () => ({
    open(tag, { name = "", value }) {
      if (tag === "property" && value && isSecretName(name)) secrets.push(value);
      return tag === "testcase" ? "stop" : "children";
    },
    close() {},
  }));
  return secrets;
}
