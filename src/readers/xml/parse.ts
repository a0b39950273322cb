import { createRequire } from "node:module";
import { CUT_OFF, MAX_TAG_LENGTH, type Sink, XmlError } from "./events.js";

// Errors that test tools cause by what they write into messages. The text stays as it is, and no entity is expanded.
const TOLERATED = /disallowed character\.$|malformed character entity|undefined entity|XML declaration must be at/;

/** The full parser, for documents that the skimmer cannot read and for describing a mistake. It fetches no DTD. */
export function parseXml(chunks: Iterable<string>, sink: Sink): void {
  const { SaxesParser }: typeof import("saxes") = createRequire(import.meta.filename)("saxes");
  const parser = new SaxesParser({ xmlns: false, defaultXMLVersion: "1.0", forceXMLVersion: true });
  // saxes holds a text or tag in memory until its end, so that length must be limited.
  let held = 0;
  let ended = false;
  const onText = (text: string): void => {
    held = 0;
    sink.text(text);
  };
  parser.on("opentag", ({ name, attributes }) => {
    held = 0;
    sink.open(name, { ...attributes });
  });
  parser.on("closetag", () => sink.close());
  parser.on("text", onText);
  parser.on("cdata", onText);
  parser.on("error", ({ message }) => {
    if (sink.stopped || TOLERATED.test(message)) return;
    if (ended) throw new XmlError(CUT_OFF);
    throw new XmlError(`it is not well-formed XML (line ${message.replace(/:\d+: /, ": ").replace(/\.$/, "")})`);
  });
  for (const chunk of chunks) {
    held += chunk.length;
    parser.write(chunk);
    if (sink.stopped) return;
    if (held > MAX_TAG_LENGTH) throw new XmlError(`a text or tag in it is longer than ${MAX_TAG_LENGTH} characters`);
  }
  ended = true;
  parser.close();
  sink.end();
}
