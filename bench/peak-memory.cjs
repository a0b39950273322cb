// Preloaded into a run: prints its peak resident memory, in MiB, on stderr.
process.on("exit", () => console.error(Math.round(process.resourceUsage().maxRSS / 1024)));
