// Finds the one-line cause of a failed Maven goal or Gradle task, from its own message and from its output.
import type { Location } from "../../../model/report.js";
import { MESSAGE_LIMIT } from "../../../text/headline.js";
import type { OutputLine } from "../kept-output.js";
import type { FindFile } from "../project-files.js";
import { REASON, WRAPPER } from "../words.js";
import { gradeLines } from "./grade-lines.js";
import { gatherPassage, type Passage } from "./passage.js";
import { placeOf } from "./place.js";
import { RANK } from "./ranked-line.js";

export interface Cause {
  message: string;
  rootCause?: string;
  location?: Location;
  /** The message leads with a line from the output, and not with the step's own message. */
  isFromOutput: boolean;
}

/** A message up to this length that has no word of reason counts as vague: "Compilation failure". */
const BRIEF = 200;
const LEAST_ROOM = 30;

/**
 * Why a step failed. `reported` is its own message, and `output` what it printed as it ran. If the message is only a
 * wrapper's ("Command execution failed"), the result leads with the best lines of the output.
 */
export function findCause(reported: string[], output: OutputLine[], find: FindFile): Cause {
  const words = reported.join("\n");
  const own = gradeLines(
    reported.map((text) => ({ text })),
    find,
  );
  const ownPlace = placeOf(own, find);
  const buried = reported.length > 1 ? gatherPassage(own, find) : undefined;
  const isBuried =
    buried && (buried.rank === RANK.located || (buried.rank >= RANK.reason && words.length > MESSAGE_LIMIT));
  if (isBuried) {
    const [first = ""] = reported;
    const opening = own[0]?.positions || buried.lines.includes(first.trim()) ? "" : first;
    return leadWith({ ...buried, location: buried.location ?? ownPlace }, opening);
  }

  const ranked = gradeLines(output, find, words);
  const printed = gatherPassage(ranked, find);
  const isWrapper = words === "" || WRAPPER.test(words) || reported.some((line) => WRAPPER.test(line));
  const isVague = isWrapper || (words.length <= BRIEF && !REASON.test(words));
  const needed = isWrapper && !REASON.test(words) ? RANK.none : isVague ? RANK.failing : RANK.error;
  if (!printed || printed.rank < needed) {
    const echoes = ranked.filter(({ isNoise }) => isNoise);
    return { message: words, location: ownPlace ?? placeOf(echoes, find), isFromOutput: false };
  }
  if ((isVague && printed.rank > RANK.none) || (printed.rank === RANK.located && words.length <= BRIEF))
    return leadWith({ ...printed, location: printed.location ?? ownPlace }, words);
  const lead = printed.rank === RANK.none ? "its output ends" : "its output says";
  const added = firstWords(`${lead}: ${printed.lines.join(" |\n")}`, MESSAGE_LIMIT - words.length - "\n(…)".length);
  const message = added ? `${words}\n(${added})`.trim() : words;
  return { message, location: ownPlace ?? printed.location, isFromOutput: false };
}

function leadWith({ lines, location, rootCause }: Passage, words: string): Cause {
  const cause = lines.join(" |\n");
  const rest = firstWords(words.trim(), MESSAGE_LIMIT - cause.length - "\n(…)".length);
  return { message: rest ? `${cause}\n(${rest})` : cause, rootCause, location, isFromOutput: true };
}

/** Whole words, so that no secret is cut in two before it is redacted. */
function firstWords(text: string, room: number): string {
  if (text.length <= room) return text;
  const end = text.lastIndexOf(" ", room);
  return end < LEAST_ROOM ? "" : `${text.slice(0, end)}…`;
}
