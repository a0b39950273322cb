// All that the searches know of the world. They start no process and read no file, so tests can simulate a project.
import type { Commit, Diagnosis, Hunk, NamedTest, Outcome } from "../../model/diagnosis.js";

export interface Lab {
  /** Calls `onStart` unless Git alone can answer. Throws `Halt` when no further experiment can be made. */
  run(setup: Setup, onStart: () => void): Promise<Trial>;
  /** The message of the failure that was asked about, as `Trial.words` has it. */
  words?: string;
  /** Why single tests cannot be selected, if they cannot. */
  cannotSelect?: string;
  /** The scopes in which the tool's default order can be tried. Empty if that is the order it failed in. */
  usualOrders: Scope[];
  /** The usual orders lack options that the failing command has. */
  hasOptions?: boolean;
  /** The failing command shuffled tests or chose them by name, and the usual orders may not get past that. */
  hasFilter?: boolean;
  /** The failing command has no workers that could be taken away. */
  isSerial?: boolean;
  /** Variables that runs get as the failing run had them, and that a `plain` setup leaves as they are now. */
  optionalVariables?: string[];
  /** Other conditions to try, the likeliest first. Those of one round can be tried together. */
  variations(): Promise<Variation[][]>;
  /** A variable that the language sets at random unless it is given, such as `PYTHONHASHSEED`. */
  hashSeed?: string;
  /** Variables of the failing run that cannot be set again, since their values were not kept. */
  lostVariables?: string[];
  /** The history, or why there is none. Without one there is no copy either. */
  history(): Promise<History | string>;
}

/** One experiment. */
export interface Setup {
  /** A clean copy, one that also has the loose files which Git ignores, or the user's own folder. */
  place: "copy" | "copy with ignored files" | "project";
  company: Company;
  /** By default the present code. */
  code?: Code;
  /** Without the options of the failing command, or in a compiled language `unfiltered`. The usual order is always so. */
  bare?: boolean;
  /** With its options, but for those that shuffle tests or choose them by name. */
  unfiltered?: boolean;
  /** With the lab's `optionalVariables` as the user's shell has them now. */
  plain?: boolean;
  /** How it differs from the failing run. */
  variations?: Variation[];
}

/** The test's own file or module, or the whole project. */
export type Scope = "near" | "all";

/** The tests that run with it. */
export type Company =
  | { kind: "alone" }
  /** The command that it first failed in. */
  | { kind: "suite" }
  | { kind: "usual"; scope: Scope }
  /** `asPrinted` runs the bare command as a user would, without the probe's help in selecting and ordering tests. */
  | { kind: "among"; before: Neighbour[]; after: Neighbour[]; parallel?: boolean; asPrinted?: boolean };

export interface Code {
  revision: Revision;
  tests: TestsFrom;
  /** A part of a later change. */
  hunks?: Piece[];
  /** Put syntax errors in the sources under test. If the failure stays the same, the test does not run them. */
  broken?: boolean;
}

/**
 * Which tests an old revision gets: today's test file and its helpers; today's test put into the old file; all of
 * today's tests; or its own.
 */
export type TestsFrom = "file" | "graft" | "all" | "own";

/** A variable, or the runner's seed. A value is absent where the variable is unset. */
export interface Variation extends Weighted {
  name: string;
  was?: string;
  value?: string;
}

export interface Trial {
  outcome: Outcome;
  reason?: string;
  /** Why the outcome is `neither`: the test failed with another message, it is not there, the code under test does not build, or the experiment is void. */
  obstacle?: "other message" | "absent" | "code" | "invalid";
  /** The failure's message, less what differs from run to run. */
  words?: string;
  /** The outcome is `passed` because the test got past the statement that fails today. It then failed at a later one. */
  failedLater?: boolean;
  /** The outcome is `neither` because the test ran the code, and failed with another type of error. */
  failedOtherwise?: boolean;
  /** It failed, and the tool's own retry then passed. */
  passedOnRetry?: boolean;
  /** The other tests that could have touched it, in the order in which they ran. */
  before?: Neighbour[];
  after?: Neighbour[];
  /** Those that are declared before it, where they ran in another order. */
  declaredBefore?: Neighbour[];
}

/** How likely something is to be the cause, against the others of its list. By default 1. */
export interface Weighted {
  weight?: number;
}

export interface Neighbour extends NamedTest, Weighted {
  key: string;
}

/** A weight of 0 says that it changed nothing which the test is known to load. */
export interface Revision extends Commit, Weighted {
  uncommitted?: boolean;
  /** It changed which packages are declared, and its parent does not get its own. */
  changesPackages?: boolean;
}

export interface Piece extends Hunk, Weighted {
  key: string;
  /** Equal for the same edit in another diff, where its lines may have other numbers. */
  edit: string;
  /** It is in a manifest or a lockfile, which only work together. */
  declaresDependencies?: boolean;
}

export interface History {
  /** The present first; each revision is followed by a parent of it. */
  line(): Promise<Revision[]>;
  /** Places in the line that probably pass. Nothing older than one is tried until it is seen not to. */
  probablyGood(): Promise<number[]>;
  /** The user named the end of the line as good. */
  hasGood?: boolean;
  /** The test's file or its helpers have uncommitted edits. */
  hasEditedTest?: boolean;
  /** Why the line ends before the first commit, if it does. */
  cut?: string;
  /** The loose files that a clean copy lacks. */
  ignoredFiles: string[];
  /** For each other parent of a merge: its line, down to the first commit that `parent` has too. */
  merged(merge: Revision, parent: Revision): Promise<Revision[][]>;
  hunks(from: Revision, to: Revision, tests: TestsFrom): Promise<Piece[]>;
  /** The lines before a hunk, in the file as the change left it. */
  linesAbove(hunk: Piece): Promise<string[]>;
  /** The ways to take today's test to a revision that give different files, the best first. */
  waysTo(revision: Revision): Promise<TestsFrom[]>;
  /** The places in the line that changed the test's file or its helpers. */
  testEdits(): Promise<number[]>;
  /** Whether the test is known to load sources of the project. */
  loadsSources(): Promise<boolean>;
  /** Packages that the files of `hunks`, or else the test, use, and that are installed in another version than the revision declares. */
  otherDependencies(revision: Revision, hunks?: Piece[]): Promise<{ names: string[]; commits: Revision[] }>;
}

/** A diagnosis, before its runs are counted and its command is written. */
export interface Conclusion extends Omit<Diagnosis, "runs" | "command" | "polluters" | "needs"> {
  polluters?: Neighbour[];
  needs?: Neighbour[];
  /** A setup whose command fails. */
  proof?: Setup;
}

/** Ends the experiments: time is up, the user said so, or the disk is full. */
export class Halt extends Error {
  readonly hint?: string;

  constructor(message: string, hint?: string) {
    super(message);
    this.hint = hint;
  }
}
