import { type KeptOutput, keepOutput, type OutputLine } from "../../../readers/console/kept-output.js";
import { isTestPlugin } from "../plugins.js";
import type { GoalFailure, Step } from "./goal-failure.js";
import type { LogLine } from "./line.js";

/** The lines from one goal's header to the next. A quiet log is a single section with no goal. */
interface Section {
  step?: Step;
  kept: KeptOutput;
  hasErrors: boolean;
  /** How many more characters are read in full before the rest may be skimmed. */
  unskimmed: number;
}

const SEVERITIES = { ERROR: "error", WARNING: "warning", INFO: undefined, DEBUG: undefined } as const;
const TEST_OUTPUT = 64 * 1024;
const READ_WHOLE = { tests: 1024, other: 1024 * 1024 };
const BUDGET = 6 * 1024 * 1024;
const MOST_SECTIONS = 500;
const MOST_IN_PARALLEL = 20_000;

/** Keeps what the goals printed until the build says which of them failed. */
export function createStepOutputs() {
  let sections: Section[] = [];
  let current: Section | undefined;
  const begin = (step?: Step): void => {
    const isTests = isTestPlugin(step?.plugin);
    const unskimmed = isTests ? READ_WHOLE.tests : READ_WHOLE.other;
    current = { step, kept: keepOutput(isTests ? TEST_OUTPUT : undefined), hasErrors: false, unskimmed };
    sections.push(current);
    let size = sections.reduce((total, { kept }) => total + kept.size(), 0);
    while (size > BUDGET || sections.length > MOST_SECTIONS) {
      const harmless = sections.findIndex((it) => !it.hasErrors && it !== current);
      size -= sections.splice(Math.max(harmless, 0), 1)[0]?.kept.size() ?? 0;
    }
  };
  begin();
  return {
    onGoal(step: Step, isParallel: boolean): void {
      // Maven leaves a module at its first failed goal, so the module's earlier goals passed.
      if (!isParallel) sections = sections.filter((it) => it.step && it.step.project !== step.project);
      begin(step);
    },
    onStart: (): void => begin(),
    /** The lines from here to the next goal are Maven's own. */
    pause(): void {
      current = undefined;
    },
    add({ level, text }: LogLine): void {
      if (!current) return;
      current.unskimmed -= text.length + 1;
      current.hasErrors ||= level === "ERROR";
      current.kept.add({ text, severity: level && SEVERITIES[level] });
    },
    onDebug({ text }: LogLine): void {
      if (current) current.unskimmed -= text.length + 1;
    },
    isAttentive: (): boolean => (current?.unskimmed ?? 0) > 0,
    onGap: (): void => current?.kept.onGap(),
    /** If a log ends before its closing error, the last goal counts as failed if it printed errors. */
    lastWithErrors(): GoalFailure[] {
      const last = sections.at(-1);
      if (!last?.step || !last.hasErrors) return [];
      return [{ ...last.step, lines: [], output: last.kept.lines(), isOutputCut: last.kept.isCut() }];
    },
    of(failed: Step, isParallel: boolean): Pick<GoalFailure, "output" | "isOutputShared" | "isOutputCut"> {
      const keys = ["project", "plugin", "goal", "execution"] as const;
      // The header may show a plugin's prefix, which need not be part of its name.
      const matches = ({ step }: Section): boolean =>
        keys.every((key) => key === "plugin" || step?.[key] === failed[key]);
      const at = failed.goal ? sections.findLastIndex(matches) : -1;
      const isQuiet = sections.every(({ step }) => !step);
      const own = at < 0 ? (isQuiet ? sections.slice(-1) : []) : sections.slice(at, isParallel ? undefined : at + 1);
      const output: OutputLine[] = own.flatMap(({ kept }) => kept.lines());
      return {
        output: isParallel ? output.slice(0, MOST_IN_PARALLEL) : output,
        isOutputShared: at < 0 || own.length > 1 || isParallel,
        isOutputCut: own.some(({ kept }) => kept.isCut()),
      };
    },
  };
}
