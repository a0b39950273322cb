import { describe, expect, test } from "vitest";
import { Halt } from "../../src/experiments/diagnose/model.ts";
import { fewest } from "../../src/experiments/diagnose/search/fewest.ts";
import { investigate } from "../../src/experiments/diagnose/search/investigate.ts";
import { commitsOf, failsIf, labOf, randomFrom, range, survey, testsOf } from "./worlds.js";

const SIZES = [1, 2, 3, 4, 5, 7, 8, 9, 31, 64, 100, 1000];
const allowed = (count) => Math.max(12, Math.ceil(Math.log2(count)) + 8);
const placesIn = (count) => range(count).filter((at) => count <= 100 || at % 111 === 0);
const keysOf = (items) => items.map(({ key }) => key);

test("of 1,000 worlds at least 95% are diagnosed rightly, and at most 1% wrongly", async () => {
  const rows = await survey(investigate, 1000);
  const sum = (grade) => rows.reduce((total, row) => total + row[grade], 0);
  expect(sum("right")).toBeGreaterThanOrEqual(950);
  expect(sum("wrong")).toBeLessThanOrEqual(10);
});

describe("costs at most log2(n) + 8 runs", () => {
  test.each(SIZES)("one polluter among %i tests", async (count) => {
    for (const at of placesIn(count)) {
      const found = await investigate(
        labOf({ tests: testsOf(count), outcome: ({ ran }) => failsIf(ran.includes(`t${at}`)) }),
      );
      expect(keysOf(found.polluters)).toEqual([`t${at}`]);
      expect(found.experiments.length).toBeLessThanOrEqual(allowed(count));
    }
  });

  test.each(SIZES)("one commit among %i", async (count) => {
    for (const at of placesIn(count)) {
      const outcome = ({ has }) => failsIf(has(`c${at + 1}h0`));
      const found = await investigate(labOf({ commits: commitsOf(count + 1), outcome }));
      expect(found.commit.sha).toBe(`c${at + 1}`);
      expect(found.experiments.length).toBeLessThanOrEqual(allowed(count));
    }
  });
});

test("a likely polluter or commit is named within three runs, and a wrong guess costs one", async () => {
  const search = async (world) => {
    let [runs, namedAt] = [0];
    const onExperiment = () => () => runs++;
    const found = await investigate(labOf(world), 3, { onExperiment, onSuspect: () => (namedAt ??= runs) });
    return { ...found, namedAt };
  };
  const tests = testsOf(200).map((it, at) => ({ ...it, weight: at === 70 ? 1 : 0.001 }));
  expect((await search({ tests, outcome: ({ ran }) => failsIf(ran.includes("t70")) })).namedAt).toBe(3);
  for (const at of [0, 69, 71, 199]) {
    const missed = await search({ tests, outcome: ({ ran }) => failsIf(ran.includes(`t${at}`)) });
    expect(keysOf(missed.polluters)).toEqual([`t${at}`]);
    expect(missed.experiments.length).toBeLessThanOrEqual(allowed(200));
  }
  const commits = commitsOf(200).map((it, at) => ({ ...it, weight: at === 70 ? 1 : 0 }));
  expect((await search({ commits, outcome: ({ has }) => failsIf(has("c70h0")) })).namedAt).toBe(3);
  expect((await search({ commits, hasGood: true, outcome: ({ has }) => failsIf(has("c70h0")) })).namedAt).toBe(1);
  for (const at of [1, 69, 71, 199])
    expect((await search({ commits, outcome: ({ has }) => failsIf(has(`c${at}h0`)) })).commit.sha).toBe(`c${at}`);
});

test("says `always` of no test that still fails when the copy's sources are broken", async () => {
  const found = await investigate(labOf({ commits: commitsOf(5), isInstalled: true, outcome: () => "failed" }));
  expect(found).toMatchObject({ verdict: "inconclusive", notes: [expect.stringContaining("installed")] });
});

test("does not blame the user's own edit of a test whose message began with a commit", async () => {
  const commits = commitsOf(20).map((it, at) => ({ ...it, uncommitted: at === 19 }));
  const outcome = ({ has, ownTests }) =>
    ownTests && !has("c19h0") ? "passed" : { outcome: "failed", words: has("c12h0") ? "now" : "then" };
  const found = await investigate({ ...labOf({ commits, testEdit: 19, outcome }), words: "now" });
  expect(found).toMatchObject({ verdict: "inconclusive", summary: expect.stringContaining("since c12 (Commit 12)") });
});

test("says that a test which passes in no revision has no regression, and names its edit", async () => {
  const outcome = ({ has, ownTests }) => failsIf(!ownTests || has("c7h0"));
  const found = await investigate(labOf({ commits: commitsOf(20), testEdit: 7, outcome }));
  expect(found).toMatchObject({ commit: { sha: "c7" }, summary: expect.stringContaining("no regression") });
});

test("says `always` of no new test that older revisions cannot run", async () => {
  const outcome = ({ has, ownTests }) => (ownTests ? "absent" : has("c7h0") ? "failed" : "neither");
  const found = await investigate(labOf({ commits: commitsOf(20), outcome }));
  expect(found).toMatchObject({ verdict: "inconclusive", summary: expect.stringContaining("back to c7") });
  expect(found.suspects).toBeUndefined();
});

test("suggests --install where the oldest revision that runs changed the packages", async () => {
  const commits = commitsOf(20).map((it, at) => ({ ...it, changesPackages: at === 7 }));
  const outcome = ({ has }) => (has("c7h0") ? "failed" : "neither");
  const found = await investigate(labOf({ commits, outcome }));
  expect(found).toMatchObject({ verdict: "inconclusive", notes: [expect.stringContaining("--install")] });
});

test("a test that fails only with a seed of its command is blamed on that seed", async () => {
  const lab = labOf({ tests: testsOf(4), outcome: () => "failed" });
  const found = await investigate({
    ...lab,
    hasOptions: true,
    variations: async () => [[{ name: "seed", was: "2", value: "3" }]],
    async run(setup, onStart) {
      const seed = setup.variations.find(({ name }) => name === "seed");
      const isUnseeded = setup.bare || setup.company.kind === "usual" || (seed && !seed.value);
      return { ...(await lab.run(setup, onStart)), outcome: failsIf(!isUnseeded) };
    },
  });
  expect(found).toMatchObject({ verdict: "environment", conditions: [{ name: "seed", fails: "2", passes: null }] });
});

test("finds a needed test that only the command's own options run, and its filter left out", async () => {
  const lab = labOf({ tests: testsOf(4), outcome: ({ ran }) => failsIf(!ran.includes("t2")) });
  const found = await investigate({
    ...lab,
    hasOptions: true,
    hasFilter: true,
    async run(setup, onStart) {
      if (setup.bare || setup.company.kind === "usual") return { outcome: "neither" };
      return lab.run(setup.unfiltered ? setup : { ...setup, company: { kind: "alone" } }, onStart);
    },
  });
  expect(keysOf(found.needs)).toEqual(["t2"]);
});

test("says where today's failure began, if older code fails in another way and the test's edit is the answer", async () => {
  const otherwise = { outcome: "neither", failedOtherwise: true, reason: "it fails in another way" };
  const outcome = ({ has, ownTests }) =>
    !has("c4h0") ? (ownTests ? "absent" : otherwise) : failsIf(!ownTests || has("c9h0"));
  const found = await investigate(labOf({ commits: commitsOf(10), testEdit: 9, outcome }));
  expect(found).toMatchObject({ verdict: "change", commit: { sha: "c9" } });
  expect(found.notes).toContain("It has failed with this message since c4 (Commit 4), and with another before.");
});

test("keeps the failing run's variables in a command that passes without them", async () => {
  const lab = labOf({ tests: testsOf(4), outcome: ({ ran }) => failsIf(ran.includes("t1")) });
  const run = (setup, onStart) => (setup.plain ? Promise.resolve({ outcome: "passed" }) : lab.run(setup, onStart));
  const found = await investigate({ ...lab, optionalVariables: ["PATH"], run });
  expect(found.verdict).toBe("order");
  expect(found.proof.plain).toBeUndefined();
});

test("does not look at workers where the command has none", async () => {
  const flaky = () => {
    let runs = 0;
    return labOf({ tests: testsOf(10), outcome: () => failsIf([2, 12].includes(++runs)) });
  };
  const inParallel = ({ experiments }) => experiments.filter(({ setting }) => setting.includes("parallel")).length;
  expect(inParallel(await investigate(flaky()))).toBeGreaterThan(0);
  const found = await investigate({ ...flaky(), isSerial: true });
  expect([found.verdict, inParallel(found)]).toEqual(["flaky", 0]);
});

test("says `gone` of no run whose secret variable is missing", async () => {
  const found = await investigate({ ...labOf({ outcome: () => "passed" }), lostVariables: ["API_TOKEN"] });
  expect(found).toMatchObject({ verdict: "inconclusive", summary: expect.stringContaining("API_TOKEN") });
});

test("names the polluter that gives this message, and not one that gives another", async () => {
  const outcome = ({ ran }) => {
    const last = ran.findLast((it) => it === "t1" || it === "t6");
    return last ? { outcome: "failed", words: last } : "passed";
  };
  const found = await investigate({ ...labOf({ tests: testsOf(8), outcome }), words: "t6" });
  expect(keysOf(found.polluters)).toEqual(["t6"]);
});

test("the fewest items are exactly those that are needed, even if some others only build in pairs", async () => {
  for (const seed of range(200)) {
    const random = randomFrom(seed + 1);
    const items = range(random.between(6, 40));
    const [left, right, ...rest] = random.shuffled(items);
    const needed = rest.slice(0, random.between(1, 3));
    const found = await fewest(items, async (some) =>
      some.includes(left) === some.includes(right) ? failsIf(needed.every((it) => some.includes(it))) : "neither",
    );
    expect(found.items).toEqual(needed.sort((a, b) => a - b));
  }
});

test("names a large refactoring without narrowing hunks that only build together", async () => {
  const hunks = range(120).map((at) => `c1h${at}`);
  const outcome = ({ has }) => (hunks.every(has) ? "failed" : hunks.some(has) ? "neither" : "passed");
  const found = await investigate(labOf({ commits: commitsOf(2, () => 120), outcome }));
  expect(found).toMatchObject({ commit: { sha: "c1" }, notes: [expect.stringContaining("only work together")] });
  expect(found.experiments.length).toBeLessThan(30);
});

test("no short cycle of passes and failures is blamed on anything", async () => {
  const verdicts = [];
  for (const length of [2, 3, 4, 5, 6, 7, 8]) {
    for (let pattern = 1; pattern < 2 ** length - 1; pattern += 1) {
      let runs = 0;
      const outcome = () => failsIf((pattern >> (runs++ % length)) & 1);
      verdicts.push((await investigate(labOf({ tests: testsOf(6), commits: commitsOf(9), outcome }))).verdict);
    }
  }
  expect(verdicts.filter((it) => it !== "flaky")).toEqual([]);
});

describe("a failure with another message", () => {
  const diagnose = (wordsOf) => {
    const outcome = ({ has }) => (wordsOf(has) ? { outcome: "failed", words: wordsOf(has) } : "passed");
    return investigate({ ...labOf({ commits: commitsOf(40), outcome }), words: wordsOf(() => true) });
  };

  test("is not to blame if it was mended before this one began", async () => {
    const found = await diagnose((has) => (has("c30h0") ? "90" : has("c10h0") && !has("c28h0") && "0"));
    expect(found.commit.sha).toBe("c30");
  });

  test("is to blame if a later commit only reworded it", async () => {
    const found = await diagnose((has) => has("c10h0") && (has("c30h0") ? "90 cents" : "90"));
    expect(found).toMatchObject({ commit: { sha: "c10" }, notes: [expect.stringContaining("only since c30")] });
  });

  test("costs no second confirmation where the commits between are many", async () => {
    const outcome = ({ has }) => (has("c10h0") ? { outcome: "failed", words: `cents ${has("c30h0")}` } : "passed");
    const found = await investigate({ ...labOf({ commits: commitsOf(40, () => 4), outcome }), words: "cents true" });
    expect(found.commit.sha).toBe("c10");
    expect(found.experiments.filter(({ setting }) => setting === "at c30")).toHaveLength(1);
  });

  const hunksOf = async (outcome) =>
    (
      await investigate({
        ...labOf({ commits: commitsOf(2, () => 4), outcome }),
        words: outcome({ has: () => true }).words,
      })
    ).hunks.map(({ diff }) => diff);

  test("does not bring in a hunk that only changes a value which the message shows", async () => {
    const outcome = ({ has }) => (has("c1h2") ? { outcome: "failed", words: `greeting ${has("c1h0")}` } : "passed");
    expect(await hunksOf(outcome)).toEqual(["c1h2"]);
  });

  test("is not blamed on a test that was changed together with its code", async () => {
    const outcome = ({ has }) => {
      const [wanted, got] = [10 + has("c1h0"), 10 + has("c1h1") + 5 * has("c1h3")];
      return wanted === got ? "passed" : { outcome: "failed", words: `${got} is not ${wanted}` };
    };
    expect(await hunksOf(outcome)).toEqual(["c1h3"]);
  });

  test("counts if the message is never the same twice", async () => {
    let runs = 0;
    expect((await diagnose((has) => has("c30h0") && `try ${runs++}`)).commit.sha).toBe("c30");
  });
});

test("names the suspects when commits that do not build share the blame", async () => {
  const outcome = ({ has }) => (has("c4h0") && !has("c6h0") ? "neither" : failsIf(has("c4h1") && has("c5h1")));
  const found = await investigate(labOf({ commits: commitsOf(9, () => 2), outcome }));
  expect(found.verdict).toBe("inconclusive");
  expect(found.suspects.map(({ sha }) => sha)).toEqual(["c6", "c5", "c4"]);
});

test("whenever time runs out, it says what is known and blames no one unconfirmed", async () => {
  const lab = labOf({ commits: commitsOf(30, () => 4), outcome: ({ has }) => failsIf(has("c11h2")) });
  const { length } = (await investigate(lab)).experiments;
  const verdicts = [];
  for (const limit of range(length)) {
    let runs = 0;
    const run = (...args) => (runs++ < limit ? lab.run(...args) : Promise.reject(new Halt("Time ran out")));
    const found = await investigate({ ...lab, run });
    expect(found.experiments).toHaveLength(limit);
    expect([found.summary, ...found.notes].join()).toContain("Time ran out");
    if (limit > 0) expect(found.summary).toContain("Fails alone");
    verdicts.push(found.commit?.sha ?? found.verdict);
  }
  expect([...new Set(verdicts)]).toEqual(["inconclusive", "c11"]);
});

test("gives the whole command when the short one does not fail as it would be printed", async () => {
  const lab = labOf({ tests: testsOf(5), outcome: ({ ran }) => failsIf(ran.includes("t2")) });
  const found = await investigate({
    ...lab,
    run: async (it, onStart) => (it.company.asPrinted ? { outcome: "passed" } : lab.run(it, onStart)),
  });
  expect(found).toMatchObject({ verdict: "order", proof: { company: { kind: "suite" } } });
});
