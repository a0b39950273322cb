// Simulated projects with one planted cause each, behind the interface that the searches see.

/** Mulberry32. */
export function randomFrom(seed) {
  let state = Math.imul(seed, 0x9e3779b1);
  const next = () => {
    state = (state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(state ^ (state >>> 15), 1 | state);
    mixed = (mixed + Math.imul(mixed ^ (mixed >>> 7), 61 | mixed)) ^ mixed;
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  };
  const between = (least, most) => least + Math.floor(next() * (most - least + 1));
  const shuffled = (items) =>
    items
      .map((item) => [next(), item])
      .sort(([a], [b]) => a - b)
      .map(([, item]) => item);
  return { next, between, shuffled, chance: (odds) => next() < odds };
}

export const range = (length) => Array.from({ length }, (_, at) => at);
export const testsOf = (count) => range(count).map((at) => ({ key: `t${at}`, testClass: "Suite", testName: `t${at}` }));

/** A straight history, the oldest commit first. `hunksIn` says how many hunks each one has. */
export function commitsOf(count, hunksIn = () => 1) {
  return range(count).map((at) => ({
    sha: `c${at}`,
    subject: `Commit ${at}`,
    pieces: range(hunksIn(at)).map((part) => {
      const key = `c${at}h${part}`;
      return { key, edit: key, file: key, line: 1, diff: key };
    }),
  }));
}

const ROUNDS = ["UTC", "Asia/Tokyo", "Europe/Berlin"].map((value, round) => [
  { name: "TZ", was: "EST5", value },
  { name: "LC_ALL", was: "de_DE", value: `C${round}` },
  ...(round === 0 ? [{ name: "REGION", was: "us" }] : []),
]);

/**
 * `outcome` gets `has`, which tells whether a hunk is in the code; `ran`, the keys of the tests before it; `env`;
 * `isParallel`; and `ownTests`. `order` gives the tests before it in one run of the suite, and `usual` in the usual order.
 * The packages that are installed are those since the commit `upgrade`.
 */
export function labOf({ tests = [], commits = commitsOf(1), order = () => tests, outcome, ...more }) {
  const { usual = tests, hasWorkers, hasGood, upgrade = 0, testEdit } = more;
  const placeOf = ({ sha }) => Number(sha.slice(1));
  const history = {
    line: async () => commits.toReversed(),
    probablyGood: async () => [],
    hasGood,
    ignoredFiles: [],
    merged: async () => [],
    hunks: async (from, to) => commits.slice(placeOf(from) + 1, placeOf(to) + 1).flatMap(({ pieces }) => pieces),
    linesAbove: async () => [],
    waysTo: async () => ["file"],
    testEdits: async () => (testEdit ? [commits.length - 1 - testEdit] : []),
    loadsSources: async () => more.isInstalled,
    otherDependencies: async (revision) => ({ names: placeOf(revision) < upgrade ? ["bytes"] : [], commits: [] }),
  };
  return {
    usualOrders: ["near", "all"],
    hashSeed: "HASH",
    variations: async () => ROUNDS,
    history: async () => history,
    async run({ company, code = {}, variations }, onStart) {
      const { revision = commits.at(-1), hunks = [] } = code;
      const has = (key) => Number.parseInt(key.slice(1), 10) <= placeOf(revision) || hunks.some((it) => it.key === key);
      const before = company.kind === "suite" ? order() : company.kind === "usual" ? usual : (company.before ?? []);
      const env = { TZ: "EST5", LC_ALL: "de_DE", REGION: "us" };
      for (const { name, value } of variations) env[name] = value;
      const isParallel = hasWorkers && (company.kind === "suite" || company.parallel);
      const result = outcome({
        has,
        ran: before.map(({ key }) => key),
        env,
        isParallel,
        ownTests: code.tests === "own",
      });
      if (result === "absent") return { outcome: "neither", obstacle: "absent", reason: "the code is not there" };
      onStart();
      const reason = result === "neither" ? "it does not build" : undefined;
      return { before, after: [], reason, ...(typeof result === "string" ? { outcome: result } : result) };
    },
  };
}

export const failsIf = (condition) => (condition ? "failed" : "passed");

/** A history in which some commits do not build, and whose tested code may be younger than the project. */
function projectOf(random) {
  const commits = commitsOf(random.between(2, 200), () => random.between(1, 8));
  const breaks = range(commits.length > 3 ? random.between(0, 3) : 0).map(() => {
    const from = random.between(1, commits.length - 2);
    return [`c${from}h0`, `c${Math.min(commits.length - 1, from + random.between(1, 4))}h0`];
  });
  const born = random.chance(0.3) ? random.between(0, commits.length - 2) : 0;
  const isMute = (has) => !has(`c${born}h0`) || breaks.some(([broken, mended]) => has(broken) && !has(mended));
  const world = (outcome, more) => ({
    commits,
    tests,
    outcome: (state) => (!state.has(`c${born}h0`) ? "absent" : isMute(state.has) ? "neither" : outcome(state)),
    ...more,
  });
  const tests = testsOf(random.between(3, 300));
  const builds = (place) => !isMute((key) => Number.parseInt(key.slice(1), 10) <= place);
  return { commits, tests, born, builds, world };
}

const keysOf = (items) => items.map(({ key }) => key);

function polluted(random, count, shuffles = false) {
  const { tests, world } = projectOf(random);
  const polluters = keysOf(random.shuffled(tests).slice(0, count));
  const order = shuffles ? () => random.shuffled(tests).slice(0, random.between(0, tests.length)) : undefined;
  const outcome = ({ ran }) => failsIf(polluters.every((it) => ran.includes(it)));
  return { lab: labOf(world(outcome, { order })), truth: { verdict: "order", polluters } };
}

function broken(random, count, rate = 1, more = {}) {
  const { commits, born, builds, world } = projectOf(random);
  const possible = commits.filter((_, at) => range(at).some((older) => older >= born && builds(older)));
  if (possible.length === 0) return broken(random, count, rate, more);
  const culprit = possible[random.between(0, possible.length - 1)];
  const hunks = keysOf(random.shuffled(culprit.pieces).slice(0, count));
  const outcome = ({ has }) => failsIf(hunks.every(has) && random.chance(rate));
  return { lab: labOf(world(outcome, more)), truth: { verdict: "change", commit: culprit.sha, hunks } };
}

const flakyRate = (random) => 0.2 + 0.6 * random.next();

const pick = (random, items) => items[random.between(0, items.length - 1)];

/** A world of any project, in which `plant` gives the outcome and the truth. */
const planted = (plant) => (random) => {
  const project = projectOf(random);
  const { outcome, truth, ...more } = plant(random, project);
  return { lab: labOf(project.world(outcome, more)), truth };
};

export const KINDS = {
  "one polluter": (random) => polluted(random, 1),
  "two or three polluters": (random) => polluted(random, random.between(2, 3)),
  "one polluter, shuffled suite": (random) => polluted(random, 1, true),
  "needs an earlier test": planted((random, { tests }) => {
    const { key } = pick(random, tests);
    return {
      outcome: ({ ran }) => failsIf(!ran.includes(key)),
      order: () => [],
      truth: { verdict: "order", needs: [key] },
    };
  }),
  "time zone, locale or variable": planted((random) => {
    const [name, value] = pick(random, [
      ["TZ", "EST5"],
      ["LC_ALL", "de_DE"],
      ["REGION", "us"],
    ]);
    return {
      outcome: ({ env }) => failsIf(env[name] === value),
      truth: { verdict: "environment", conditions: [name] },
    };
  }),
  "hash seed": planted((random) => {
    const [rate, salt] = [flakyRate(random), random.between(0, 1e6)];
    const outcome = ({ env }) => failsIf(randomFrom(salt + Number(env.HASH)).chance(rate));
    return { outcome, truth: { verdict: "environment", conditions: ["HASH"] } };
  }),
  "parallel workers": planted((random, { tests }) => {
    const [{ key }, rate] = [pick(random, tests), 0.7 + 0.3 * random.next()];
    const outcome = ({ ran, isParallel }) => failsIf(isParallel && ran.includes(key) && random.chance(rate));
    return { outcome, hasWorkers: true, truth: { verdict: "environment", conditions: ["workers"], mayName: [key] } };
  }),
  "an edit of the test": planted((random, { commits, born, builds }) => {
    const places = range(commits.length).filter((at) => at > born && builds(at) && builds(at - 1));
    const testEdit = pick(random, places);
    const outcome = ({ has, ownTests }) => failsIf(!ownTests || !testEdit || has(`c${testEdit}h0`));
    const truth = testEdit
      ? { verdict: "change", commit: `c${testEdit}`, hunks: [`c${testEdit}h0`] }
      : { verdict: "always" };
    return { outcome, testEdit, truth };
  }),
  "an upgrade, without --install"(random) {
    return { lab: broken(random, 1, 1, { upgrade: Number.POSITIVE_INFINITY }).lab, truth: { verdict: "inconclusive" } };
  },
  "one hunk": (random) => broken(random, 1),
  "up to three hunks": (random) => broken(random, 3),
  flaky(random) {
    const rate = flakyRate(random);
    return { lab: labOf(projectOf(random).world(() => failsIf(random.chance(rate)))), truth: { verdict: "flaky" } };
  },
  "flaky since a commit": (random) => ({ ...broken(random, 1, flakyRate(random)), truth: { verdict: "flaky" } }),
  "flaky since a commit, with --good"(random) {
    const { lab, truth } = broken(random, 1, flakyRate(random), { hasGood: true });
    return { lab, truth: { verdict: "flaky", commit: truth.commit } };
  },
  "flaky only in the suite"(random) {
    const rate = flakyRate(random);
    const outcome = ({ ran }) => failsIf(ran.length > 0 && random.chance(rate));
    return { lab: labOf(projectOf(random).world(outcome)), truth: { verdict: "flaky" } };
  },
  always: (random) => ({ lab: labOf(projectOf(random).world(() => "failed")), truth: { verdict: "always" } }),
  gone: (random) => ({ lab: labOf(projectOf(random).world(() => "passed")), truth: { verdict: "gone" } }),
};

/** Right means the planted verdict with exactly the planted commit, hunks, tests and conditions. */
export function grade(found, truth) {
  const lacksCommit = found.verdict === "flaky" && truth.verdict === "flaky" && truth.commit && !found.commit;
  if (lacksCommit || (found.verdict === "inconclusive" && truth.verdict !== "inconclusive")) return "inconclusive";
  const same = (items = [], key, wanted = []) =>
    items
      .map((it) => it[key])
      .toSorted()
      .join() === wanted.toSorted().join();
  const isRight =
    found.verdict === truth.verdict &&
    found.commit?.sha === truth.commit &&
    (same(found.polluters, "key", truth.polluters) || (truth.mayName && same(found.polluters, "key", truth.mayName))) &&
    same(found.needs, "key", truth.needs) &&
    same(found.conditions, "name", truth.conditions) &&
    same(found.hunks, "diff", truth.hunks);
  return isRight ? "right" : "wrong";
}

/** For each kind of world: how its diagnoses were graded, and the runs that they took. */
export async function survey(investigate, count, firstSeed = 1) {
  const kinds = Object.entries(KINDS).map(([kind, make]) => ({
    kind,
    make,
    right: 0,
    inconclusive: 0,
    wrong: 0,
    runs: [],
  }));
  for (let seed = firstSeed; seed < firstSeed + count; seed += 1) {
    const row = kinds[seed % kinds.length];
    const { lab, truth } = row.make(randomFrom(seed));
    const found = await investigate(lab);
    row[grade(found, truth)] += 1;
    row.runs.push(found.experiments.length);
  }
  return kinds;
}
