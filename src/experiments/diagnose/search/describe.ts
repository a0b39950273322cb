// The words for experiments and their results.
import type { Commit, Experiment } from "../../../model/diagnosis.js";
import { plural } from "../../../text/clean.js";
import type { Code, Company, Conclusion, Revision, Setup, Variation } from "../model.js";

const MOST_LISTED = 5;
export const MOST_SUSPECTS = 50;

export const commitOf = ({ sha, subject }: Revision): Commit => ({ sha, subject });

export function suspectsOf(revisions: Revision[]): Commit[] {
  return revisions
    .filter((it) => !it.uncommitted)
    .slice(0, MOST_SUSPECTS)
    .map(commitOf);
}

export function nameOf({ sha, uncommitted }: Revision): string {
  return uncommitted ? "the uncommitted work" : sha.slice(0, 7);
}

export const titleOf = (revision: Revision): string => `${nameOf(revision)} ${revision.subject}`.trim();

export function listed(names: string[]): string {
  const more = names.length > MOST_LISTED ? ` and ${names.length - MOST_LISTED} more` : "";
  return names.slice(0, MOST_LISTED).join(", ") + more;
}

export function inconclusive(summary: string, ...notes: string[]): Conclusion {
  return { verdict: "inconclusive", summary, notes };
}

export function kindOf({ company, code, variations }: Setup): Experiment["kind"] {
  if (code) return code.hunks ? "hunks" : "revision";
  return company.kind === "alone" && variations?.length ? "conditions" : company.kind;
}

export function describeSetup({ place, company, code, bare, unfiltered, plain, variations = [] }: Setup): string {
  const parts = [
    code && describeCode(code),
    !(code && company.kind === "alone") && describeCompany(company),
    bare && "without options",
    unfiltered && "unfiltered and unshuffled",
    plain && "with your shell's variables",
    variations.length > 0 && `with ${listed(variations.map(describeVariation))}`,
    !code && { copy: "", "copy with ignored files": "with ignored files", project: "in the project" }[place],
  ];
  return parts.filter(Boolean).join(", ");
}

/** Without its value, which may be private. */
function describeVariation({ name, value }: Variation): string {
  return value === undefined ? `no ${name}` : `another ${name}`;
}

function describeCode({ revision, tests, hunks, broken }: Code): string {
  if (broken) return "with the project's sources broken";
  const way = {
    file: "",
    graft: ", today's test in the old file",
    all: ", all of today's tests",
    own: ", its own tests",
  };
  return `at ${nameOf(revision)}${hunks ? ` with ${plural(hunks.length, "hunk")}` : ""}${way[tests]}`;
}

function describeCompany(company: Company): string {
  if (company.kind === "alone") return "alone";
  if (company.kind === "suite") return "in the command that it failed in";
  if (company.kind === "usual") return `in the usual order${company.scope === "all" ? " of all tests" : ""}`;
  const { before, after, parallel, asPrinted } = company;
  const others = plural(before.length + after.length, "other test");
  if (asPrinted) return "in the command to print";
  if (parallel) return `in parallel with ${others}`;
  return after.length > 0 ? `among ${others}` : `after ${plural(before.length, "test")}`;
}
