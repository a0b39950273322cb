// Watches the events that the readers of one CI step send to the fold.
import type { Emit, Node, OpenStep } from "../../model/events.js";

export function watchEvents(open: OpenStep) {
  /** The steps that have not closed, each with its nodes that began and have not ended. */
  const running = new Map<Emit, Map<string, Node>>();
  let hasProblem = false;

  const openStep: OpenStep = (opening) => {
    const emit = open(opening);
    const begun = new Map<string, Node>();
    running.set(emit, begun);
    return (event) => {
      if (event.type === "begin") begun.set(event.node.path.join("\0"), event.node);
      else if (event.type === "end" && begun.size > 0) begun.delete(event.node.path.join("\0"));
      else if (event.type === "close") running.delete(emit);
      hasProblem ||= event.type === "problem" || (event.type === "end" && event.state === "failed");
      emit(event);
    };
  };

  return {
    openStep,
    hasProblem: (): boolean => hasProblem,
    /** Tests may have ended in the skipped lines, so they must not count as hanging or missing. */
    onGap(): void {
      for (const [emit, begun] of running) {
        for (const node of begun.values()) emit({ type: "pause", node });
        begun.clear();
        emit({ type: "plan", tests: 0 });
      }
    },
  };
}
