// Gives each line of one step to the tool that printed it, and keeps interleaved streams apart.
import type { ConsoleContext, ConsoleReader, LineReader } from "../../model/events.js";
import { prefixOf, withoutPrefix } from "./prefixes.js";
import { CLAIMED, MAIN_STREAM, type Owner, type StepLines } from "./step-lines.js";

const LINES_BEFORE = 400;
const MOST_STREAMS = 256;

export interface DispatchOptions extends Omit<ConsoleContext, "linesBefore"> {
  readers: ConsoleReader[];
  /** Asked before a reader starts. No reader is needed once a probe covers the whole command. */
  needsReaders?(): boolean;
}

export interface Dispatcher {
  /** Returns whether a reader claimed the line. */
  add(line: string): boolean;
  onGap(): void;
  /** Ends the active readers. */
  end(): void;
}

interface Stream {
  owner: Owner;
  active: { reader: ConsoleReader; lines: LineReader }[];
}

/**
 * One test for all readers' landmarks. Those that are anchored at the start share one pattern, which is much faster.
 */
export function anyLandmark(readers: ConsoleReader[]): (line: string) => boolean {
  const sources = readers.map(({ landmark }) => landmark.source);
  const isAnchored = (source: string): boolean => source.startsWith("^") && !hasOuterAlternative(source);
  const join = (some: string[]): string => some.map((it) => `(?:${it})`).join("|") || "(?!)";
  const atStart = new RegExp(`^(?:${join(sources.filter(isAnchored))})`);
  const loose = sources.filter((it) => !isAnchored(it)).map((it) => new RegExp(it));
  return (line) => atStart.test(line) || loose.some((it) => it.test(line));
}

/** Whether a pattern has a top-level alternative without a `^`. */
function hasOuterAlternative(source: string): boolean {
  let rest = source.replace(/\\.|\[(?:\\.|[^\]\\])*\]/g, "x");
  while (/\([^()]*\)/.test(rest)) rest = rest.replace(/\([^()]*\)/g, "x");
  return /\|(?!\^)/.test(rest);
}

/** Every line goes into `kept`, with its owner. */
export function dispatchLines(
  options: DispatchOptions,
  isLandmark: (line: string) => boolean,
  kept: StepLines,
): Dispatcher {
  const { readers, needsReaders = () => true } = options;
  const main: Stream = { owner: MAIN_STREAM, active: [] };
  const named = new Map<string, Stream>();
  let isNeeded = true;

  function linesBefore(stream: Stream, take?: (line: string) => boolean): string[] {
    const { texts, owners } = kept;
    const before: number[] = [];
    for (let at = texts.length - 1; at >= 0 && before.length < LINES_BEFORE; at -= 1)
      if (owners[at] === stream.owner) before.push(at);
    return before.reverse().map((at) => {
      const line = stream === main ? (texts[at] as string) : withoutPrefix(texts[at] as string);
      if (take?.(line)) owners[at] = CLAIMED;
      return line;
    });
  }

  /** Returns whether the line is claimed. */
  function offer(stream: Stream, to: Stream["active"][number], line: string): boolean {
    const answer = to.lines.read(line);
    if (answer === "last" || answer === "done") {
      stream.active = stream.active.filter((it) => it !== to);
      to.lines.end();
    }
    return answer === "claimed" || answer === "last";
  }

  function startsReader(stream: Stream, line: string): boolean {
    isNeeded = needsReaders();
    if (!isNeeded) return false;
    return readers.some((reader) => {
      if (!reader.landmark.test(line) || stream.active.some((it) => it.reader === reader)) return false;
      const lines = reader.open({ ...options, linesBefore: (take) => linesBefore(stream, take) });
      const started = { reader, lines };
      stream.active = [...stream.active, started];
      return offer(stream, started, line);
    });
  }

  function send(stream: Stream, line: string): Owner {
    for (const it of stream.active) if (offer(stream, it, line)) return CLAIMED;
    return isNeeded && isLandmark(line) && startsReader(stream, line) ? CLAIMED : stream.owner;
  }

  function openStream(name: string): Stream {
    const stream = { owner: named.size + 1, active: [] };
    named.set(name, stream);
    const { texts, owners } = kept;
    for (let at = Math.max(0, texts.length - LINES_BEFORE); at < texts.length; at += 1)
      if (owners[at] === MAIN_STREAM && prefixOf(texts[at] as string)?.name === name) owners[at] = stream.owner;
    return stream;
  }

  function ownerOf(line: string): Owner {
    // A test's output may look prefixed too, so no stream opens while a reader is active.
    const mayOpen = main.active.length === 0 && named.size < MOST_STREAMS;
    const prefix = mayOpen || named.size > 0 ? prefixOf(line) : undefined;
    if (!prefix) return send(main, line);
    const rest = line.slice(prefix.length);
    const known = named.get(prefix.name);
    if (known) return send(known, rest);
    const isStream = mayOpen && (prefix.isSure || (isLandmark(rest) && !isLandmark(line)));
    return isStream ? send(openStream(prefix.name), rest) : send(main, line);
  }

  return {
    add(line) {
      const owner = ownerOf(line);
      kept.add(line, owner);
      return owner === CLAIMED;
    },
    onGap() {
      for (const { active } of [main, ...named.values()]) for (const { lines } of active) lines.onGap?.();
    },
    end() {
      for (const stream of [main, ...named.values()]) for (const { lines } of stream.active.splice(0)) lines.end();
    },
  };
}
