import { spawnSync } from "node:child_process";

export function runOnce([program, ...args], options) {
  const result = spawnSync(program, args, { maxBuffer: 1 << 30, ...options });
  if (result.error) throw result.error;
  return result;
}

export function median(numbers) {
  const sorted = numbers.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return (sorted[Math.floor(middle)] + sorted[Math.ceil(middle)]) / 2;
}

/** The median milliseconds of each named command. They take turns, so that a busy moment slows them all alike. */
export function medianTimes(commands, runs, options) {
  const times = Object.fromEntries(Object.keys(commands).map((name) => [name, []]));
  for (let round = 0; round < runs; round += 1) {
    for (const [name, command] of Object.entries(commands)) {
      const started = performance.now();
      runOnce(command, options);
      times[name].push(performance.now() - started);
    }
  }
  return Object.fromEntries(Object.entries(times).map(([name, all]) => [name, median(all)]));
}
