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

export function withoutMiddle(text: string, limit: number): string {
  if (text.length <= limit) return text;
  const [head, tail] = [Math.ceil(limit * 0.6), Math.floor(limit * 0.4)];
  const note = `[${plural(text.length - head - tail, "character")} over the budget]`;
  return [sliceWhole(text, 0, head), note, sliceWhole(text, text.length - tail, text.length)].join("\n").trim();
}
