import { memoize } from "../../../text/memoize.js";
import { unique } from "../../../text/order.js";
import { interpolate, type MavenModule } from "./module.js";

/**
 * A fact about a module. Results are cached by function, so pass the same function each time, with few distinct values.
 */
export type Trait<T> = (module: MavenModule) => T[];

export interface Upstream {
  /** The modules that `-am` adds, nearest first. Asking this for every module of a long chain takes quadratic time. */
  upstreamOf(module: MavenModule): MavenModule[];
  /** The distinct traits of those modules. All calls together take linear time. */
  upstreamTraits<T>(module: MavenModule, trait: Trait<T>): T[];
  /** The distinct traits of every module but this one. */
  otherTraits<T>(module: MavenModule, trait: Trait<T>): T[];
}

export function createUpstream(modules: MavenModule[], withArtifactId: (id: string) => MavenModule[]): Upstream {
  const needsOf = memoize((module: MavenModule): MavenModule[] =>
    module.poms.flatMap(({ uses, parent }, generation) => [
      ...withArtifactId(parent?.artifactId ?? module.poms[generation + 1]?.artifactId ?? ""),
      ...uses.flatMap(({ groupId = "", artifactId }) => {
        const group = interpolate(module, groupId);
        return withArtifactId(interpolate(module, artifactId) ?? "").filter((other) => {
          const itsGroup = interpolate(other, other.poms[0].groupId ?? "");
          return other !== module && (!group || !itsGroup || group === itsGroup);
        });
      }),
    ]),
  );
  const own = memoize((trait: Trait<unknown>) => memoize(trait));
  const gathered = memoize((trait: Trait<unknown>) => gatherer(needsOf, own(trait)));
  return {
    upstreamOf: memoize((module) => {
      const found = new Set([module]);
      for (const next of found) for (const needed of needsOf(next)) found.add(needed);
      return [...found].slice(1);
    }),
    upstreamTraits: <T>(module: MavenModule, trait: Trait<T>) => gathered(trait)(module) as T[],
    otherTraits: <T>(module: MavenModule, trait: Trait<T>) =>
      unique(modules.flatMap((other) => (other === module ? [] : own(trait)(other)))) as T[],
  };
}

/** Depth first without recursion, since a chain may be deeper than the stack. A cycle, which Maven forbids, is cut. */
function gatherer<T>(needsOf: Trait<MavenModule>, trait: Trait<T>): Trait<T> {
  const known = new Map<MavenModule, T[]>();
  const entered = new Set<MavenModule>();
  return (start) => {
    const stack = [start];
    for (let module = stack.at(-1); module; module = stack.at(-1)) {
      if (entered.has(module)) {
        stack.pop();
        if (!known.has(module))
          known.set(module, unique(needsOf(module).flatMap((it) => [...trait(it), ...(known.get(it) ?? [])])));
      } else {
        entered.add(module);
        for (const needed of needsOf(module)) if (!entered.has(needed)) stack.push(needed);
      }
    }
    return known.get(start) ?? [];
  };
}
