// Gives each line of one stream of output to the tool that printed it.
import type { ConsoleContext, ConsoleReader, LineReader } from "../../model/events.js";

const LINES_HELD = 200;

export interface DispatchOptions extends Omit<ConsoleContext, "linesBefore"> {
  readers: ConsoleReader[];
  /** Asked before a reader wakes. Once a probe speaks for the whole command, none has to. */
  needsReaders?(): boolean;
}

export interface Dispatcher {
  add(line: string): void;
  /** Ends the readers that are at work, as at the end of a CI's step. More lines may follow. */
  end(): void;
}

/** `onUnclaimed` gets the other lines, in order but late, since a reader may take some from before its landmark. */
export function dispatchLines(options: DispatchOptions, onUnclaimed: (line: string) => void): Dispatcher {
  const { readers, projectRoot, openStep, needsReaders = () => true } = options;
  let isNeeded = true;
  const anyLandmark = new RegExp(readers.map(({ landmark }) => `(?:${landmark.source})`).join("|") || "$^");
  let working: { reader: ConsoleReader; lines: LineReader }[] = [];
  let held: string[] = [];
  const linesBefore: ConsoleContext["linesBefore"] = (take) => {
    const before = held;
    if (take) held = held.filter((line) => !take(line));
    return [...before];
  };

  /** Says whether the line is claimed. */
  function offer(to: (typeof working)[number], line: string): boolean {
    const answer = to.lines.read(line);
    if (answer === "last" || answer === "done") {
      working = working.filter((it) => it !== to);
      to.lines.end();
    }
    return answer === "claimed" || answer === "last";
  }

  function wakes(line: string): boolean {
    isNeeded = needsReaders();
    return (
      isNeeded &&
      readers.some((reader) => {
        if (!reader.landmark.test(line) || working.some((it) => it.reader === reader)) return false;
        const woken = { reader, lines: reader.open({ projectRoot, openStep, linesBefore }) };
        working = [...working, woken];
        return offer(woken, line);
      })
    );
  }

  return {
    add(line) {
      if (working.some((it) => offer(it, line)) || (isNeeded && anyLandmark.test(line) && wakes(line))) return;
      if (held.push(line) >= 2 * LINES_HELD) for (const it of held.splice(0, LINES_HELD)) onUnclaimed(it);
    },
    end() {
      for (const { lines } of working.splice(0)) lines.end();
      for (const line of held.splice(0)) onUnclaimed(line);
    },
  };
}
