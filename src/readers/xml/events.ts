import { joinEnds } from "../../text/long-text.js";

export const MAX_DEPTH = 200;
/** The most characters in one tag with all its attributes. */
export const MAX_TAG_LENGTH = 16 * 1024 * 1024;
/** A longer text keeps only this much at each end. */
const TEXT_END_LENGTH = 128 * 1024;

export type Attributes = Record<string, string | undefined>;

/** What a handler wants of an element: its children, its own text as well, nothing of it, or no more of the file. */
export type Interest = "children" | "text" | "skip" | "stop";

export interface XmlHandler {
  open(name: string, attributes: Attributes): Interest;
  /** Not called for a skipped element. */
  close(name: string, text: string): void;
}

/** Why a file cannot be read, in words for the user. */
export class XmlError extends Error {}

/** The document has something that only the full parser can handle: a DOCTYPE, an unusual entity, or a mistake. */
export class NotPlainXml extends Error {}

export const CUT_OFF = "it is cut off";

/**
 * Takes a parser's events and passes on those that the handler asked for. Both parsers use it, so they behave alike.
 */
export interface Sink {
  /** The open elements, outermost first. */
  readonly path: string[];
  sawRoot: boolean;
  skipping: boolean;
  wantsText: boolean;
  stopped: boolean;
  open(name: string, attributes: Attributes): void;
  text(text: string): void;
  close(): void;
  /** Throws unless a whole document was seen. */
  end(): void;
}

export function createSink(handler: XmlHandler): Sink {
  const path: string[] = [];
  const texts: (TextEnds | undefined)[] = [];
  let skippedDepth = 0;
  const sink: Sink = {
    path,
    sawRoot: false,
    skipping: false,
    wantsText: false,
    stopped: false,
    open(name, attributes) {
      if (sink.stopped) return;
      sink.sawRoot = true;
      if (path.push(name) > MAX_DEPTH) throw new XmlError(`its elements nest more than ${MAX_DEPTH} deep`);
      if (sink.skipping) return;
      const interest = handler.open(name, attributes);
      sink.stopped = interest === "stop";
      sink.wantsText = interest === "text";
      sink.skipping = interest === "skip";
      if (sink.skipping) skippedDepth = path.length;
      else texts.push(sink.wantsText ? { head: "", tail: "", length: 0 } : undefined);
    },
    text(text) {
      if (sink.wantsText) keepEnds(texts[texts.length - 1] as TextEnds, text);
    },
    close() {
      if (sink.stopped) return;
      const name = path.pop() as string;
      if (sink.skipping) sink.skipping = path.length >= skippedDepth;
      else handler.close(name, textOf(texts.pop()));
      sink.wantsText = !sink.skipping && texts.length > 0 && texts[texts.length - 1] !== undefined;
    },
    end() {
      if (sink.stopped) return;
      if (!sink.sawRoot || path.length > 0) throw new XmlError(CUT_OFF);
    },
  };
  return sink;
}

interface TextEnds {
  head: string;
  tail: string;
  length: number;
}

// A trace has its message at the start and its root cause at the end.
function keepEnds(ends: TextEnds, text: string): void {
  const room = TEXT_END_LENGTH - ends.head.length;
  ends.length += text.length;
  ends.head += text.slice(0, room);
  if (text.length <= room) return;
  ends.tail += text.slice(room);
  if (ends.tail.length > 8 * TEXT_END_LENGTH) ends.tail = ends.tail.slice(-TEXT_END_LENGTH);
}

function textOf(ends: TextEnds | undefined): string {
  if (!ends) return "";
  if (ends.length <= 2 * TEXT_END_LENGTH) return ends.head + ends.tail;
  return joinEnds(ends.head, ends.tail.slice(-TEXT_END_LENGTH), ends.length);
}
