import { memoize } from "../../text/memoize.js";
import { findForeignFile, pathEndings } from "../locate/foreign-path.js";
import { createSourceIndex } from "../locate/source-index.js";

/** The project's file for a path that a tool printed, on whatever machine and from whatever folder. */
export type FindFile = (path: string) => string | undefined;

const NOT_OURS = /(?:^|[\\/])(?:node_modules|site-packages|\.m2|\.gradle|\.npm|\.cache)[\\/]|^\/(?:usr\/lib|etc)\//;

/** For each module, a finder that prefers its files. */
export function projectFiles(projectRoot: string): (modulePath: string) => FindFile {
  const anywhere = createSourceIndex(projectRoot);
  return memoize((modulePath: string) =>
    memoize((path: string) => {
      if (NOT_OURS.test(path)) return undefined;
      const ending = findForeignFile(projectRoot, path, [modulePath]);
      const whole = pathEndings(path)[0] ?? path;
      if (ending?.endsWith(whole)) return ending;
      // A file that ends in the whole path is a likelier match than one that has only its last part.
      const holder = anywhere(whole, [modulePath]);
      return holder?.endsWith(whole) ? holder : (ending ?? holder);
    }),
  );
}
