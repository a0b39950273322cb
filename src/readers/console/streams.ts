// Separates the builds of one tool that share a log. Each has a prefix, which is learnt from its landmarks.
import { type LearntPrefix, learnPrefix, unquote } from "./learnt-prefix.js";

/**
 * Lines that only one tool prints. The patterns match from a line's start but have no `^`, so that any text before a
 * match is the prefix.
 */
export interface Landmarks {
  /** A build's first line, if the tool has one. */
  start?: RegExp;
  /** Lines after which the build has nothing more to run. */
  end: RegExp;
  other: RegExp;
}

export interface Streams {
  add(line: string): void;
  /** Delivers the lines that were held back, and returns whether there was any landmark. */
  end(): boolean;
}

interface Stream {
  onLine(line: string): void;
  hasStart?: boolean;
  isOpen?: boolean;
}

interface Route extends LearntPrefix {
  width: number;
  stream: Stream;
}

const LONGEST_PREFIX = 300;
const MOST_ROUTES = 32;
const MOST_STREAMS = 64;
/** Lines wait for the first landmark, since a quiet build prints its cause before any. */
const HELD_CHARACTERS = 512 * 1024;

/**
 * Removes the prefix from each line of a log, and hands the line to its build's reader. `open` makes a reader for each
 * build with its own prefix, and at least one. Lines of other programs are dropped. A build that runs inside another
 * stays in the outer build's output, prefix and all.
 */
export function splitStreams(landmarks: Landmarks, open: () => (line: string) => void): Streams {
  const { start, end, other } = landmarks;
  const anyLandmark = new RegExp([start, end, other].flatMap((it) => it?.source ?? []).join("|"));
  const routes: Route[] = [];
  let latest: Stream = { onLine: open() };
  let streams = 1;
  let held: string[] = [];
  let heldSize = 0;

  function routeOf(line: string): [Route, string] | undefined {
    for (const route of routes) {
      if (route.width === 0) return route.stream.isOpen || route.stream === latest ? [route, line] : undefined;
      const found = route.own.exec(line);
      if (found) return [route, line.slice(found[0].length)];
    }
    return undefined;
  }

  function deliver(line: string, found = routeOf(line)): void {
    if (found) send(...found);
    // A logger prefixes only its own lines, and not the traces between them.
    else if (!routes.some(({ sibling }) => sibling?.test(line))) latest.onLine(line);
  }

  function learn(prefix: string, isStart: boolean): Route {
    const known = routes.find(({ width }) => width === 0 && prefix === "");
    if (known) return known;
    // A thread or a module has its own prefix but no start line, so it joins the latest build.
    const joins = routes.length === 0 || (!isStart && latest.hasStart && latest.isOpen) || streams >= MOST_STREAMS;
    if (!joins) streams += 1;
    const route = { ...learnPrefix(prefix), width: prefix.length, stream: joins ? latest : { onLine: open() } };
    if (routes.length >= MOST_ROUTES) routes.splice(Math.floor(MOST_ROUTES / 2), 1);
    routes.push(route);
    routes.sort((a, b) => b.width - a.width);
    return route;
  }

  function release(count: number): void {
    const lines = held.slice(0, count);
    held = held.slice(count);
    for (const line of lines) {
      heldSize -= line.length + 1;
      deliver(line);
    }
  }

  function onLandmark(line: string, at: number): void {
    const [known, rest = ""] = routeOf(line) ?? [];
    const text = line.slice(at);
    const isInner = known && rest.length > text.length;
    if (isInner && known.stream.isOpen) {
      send(known, rest);
      return;
    }
    const isStart = start !== undefined && text.search(start) === 0;
    const route = known && rest.length === text.length ? known : learn(line.slice(0, at), isStart);
    const { stream } = route;
    latest = stream;
    release(held.length);
    stream.hasStart ||= isStart;
    stream.isOpen = text.search(end) !== 0;
    send(route, text);
  }

  return {
    add(line) {
      const at = line.search(anyLandmark);
      if (at >= 0 && at <= LONGEST_PREFIX) onLandmark(line, at);
      else if (routes.length > 0) deliver(line);
      else {
        held.push(line);
        heldSize += line.length + 1;
        if (heldSize > HELD_CHARACTERS) release(Math.ceil(held.length / 4));
      }
    },
    end() {
      release(held.length);
      return routes.length > 0;
    },
  };
}

function send({ stream, isQuoted }: Route, rest: string): void {
  if (isQuoted) for (const line of unquote(rest)) stream.onLine(line);
  else stream.onLine(rest);
}
