import { describeError } from "../../system/errors.js";
import { readTextChunks, type TextSource } from "../../system/read-text.js";
import { createSink, NotPlainXml, type XmlHandler } from "./events.js";
import { parseXml } from "./parse.js";
import { skimXml } from "./skim.js";

export interface XmlOutcome<T> {
  /** Holds what was read, even if a problem ended the reading. */
  handler: T;
  problem?: string;
  /** The file's encoding, if some of its bytes are not valid in it. */
  invalidIn?: string;
}

export function readXmlFile<T extends XmlHandler>(file: TextSource, createHandler: () => T): XmlOutcome<T> {
  let invalidIn: string | undefined;
  const onInvalid = (encoding: string): void => {
    invalidIn = encoding;
  };
  return { ...readXml(() => readTextChunks(file, onInvalid), createHandler), invalidIn };
}

/** Streams a document to a handler. If the skimmer gives up, the full parser starts again with a new handler. */
export function readXml<T extends XmlHandler>(open: () => Generator<string>, createHandler: () => T): XmlOutcome<T> {
  let handler = createHandler();
  const chunks = open();
  try {
    try {
      skimXml(chunks, createSink(handler));
    } catch (error) {
      if (!(error instanceof NotPlainXml)) throw error;
      handler = createHandler();
      parseXml(open(), createSink(handler));
    }
    return { handler };
  } catch (error) {
    return { handler, problem: describeError(error) };
  } finally {
    chunks.return(undefined);
  }
}
