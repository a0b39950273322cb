import { plural, sliceWhole } from "../text/clean.js";

const JAVA_FRAMES = /(?:^[ \t]+at \S{1,500}\(.*\n)+/gm;
const LEADING_FRAMES = 2;

/** Keeps the frames where each exception was thrown, and those in the packages near the test's. */
export function foldFrames(text: string, testClass: string): string {
  const [first, second] = testClass.split(".").slice(0, -1);
  const own =
    second && /^(?:com|org|net|io|dev|\w\w)$/.test(first ?? "") ? `${first}.${second}.` : (first ?? testClass);
  return `${text}\n`
    .replace(JAVA_FRAMES, (run) => {
      const frames = run.trimEnd().split("\n");
      const kept = frames.filter(
        (frame, at) => at < LEADING_FRAMES || frame.includes(` ${own}`) || frame.includes(`/${own}`),
      );
      const folded = frames.length - kept.length;
      return folded > 1 ? `${kept.join("\n")}\n\t[${plural(folded, "frame")} over the budget]\n` : run;
    })
    .slice(0, -1);
}

/** About `limit` characters from both ends, in whole lines unless that would lose much. */
export function withoutMiddle(text: string, limit: number): string {
  if (text.length <= limit) return text;
  const head = sliceWhole(text, 0, Math.ceil(limit * 0.6)).replace(/\n.{0,200}$/, "");
  const tail = sliceWhole(text, text.length - Math.floor(limit * 0.4), text.length).replace(/^.{0,200}\n/, "");
  const note = `[${plural(text.length - head.length - tail.length, "character")} over the budget]`;
  return [head, note, tail].filter(Boolean).join("\n");
}
