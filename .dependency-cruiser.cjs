// Data moves one way: runners → experiments → triage → formats → providers. Only app/ sees them all.
const BASE = ["model", "text"];
const PURE = [...BASE, "languages", "shell", "redaction"];
const CONCLUDING = [...PURE, "triage", "compare", "selection"];
const MAY_IMPORT = {
  model: [],
  text: ["model"],
  shell: BASE,
  languages: BASE,
  redaction: PURE,
  system: [...BASE, "shell"],
  readers: [...PURE, "system", "scripts"],
  scripts: [...PURE, "system"],
  runners: [...PURE, "system", "readers", "scripts"],
  steps: [...PURE, "system", "readers", "scripts"],
  triage: PURE,
  compare: [...PURE, "triage", "steps"],
  selection: PURE,
  experiments: [...CONCLUDING, "system", "readers", "scripts", "steps", "runners"],
  formats: [...PURE, "selection"],
  providers: [...BASE, "system"],
  saved: [...PURE, "system"],
  app: [
    ...CONCLUDING,
    "system",
    "readers",
    "scripts",
    "steps",
    "runners",
    "experiments",
    "formats",
    "providers",
    "saved",
  ],
  mcp: [...BASE, "system", "saved", "app"],
  cli: [...BASE, "shell", "system", "app", "mcp"],
};

module.exports = {
  forbidden: [
    ...Object.entries(MAY_IMPORT).map(([layer, others]) => ({
      name: `${layer}-imports`,
      severity: "error",
      from: { path: `^src/${layer}/` },
      to: { path: "^src/", pathNot: `^src/(${[layer, ...others].join("|")})/` },
    })),
    {
      name: "runners-stay-apart",
      severity: "error",
      from: { path: "^src/runners/([^/]+)/" },
      to: { path: "^src/runners/", pathNot: "^src/runners/$1/" },
    },
    {
      name: "only-the-list-names-runners",
      comment: "`whyfail mix` is one runner's own command.",
      severity: "error",
      from: { pathNot: "^src/(runners/|app/mix\\.ts$)" },
      to: { path: "^src/runners/[^/]+/" },
    },
    {
      name: "runners-start-no-process",
      severity: "error",
      from: { path: "^src/(runners|readers)/" },
      to: { path: "^src/system/execute|child_process|cross-spawn" },
    },
    {
      name: "pure-layers-do-no-io",
      severity: "error",
      from: { path: `^src/(${[...CONCLUDING, "formats"].join("|")})/` },
      to: { dependencyTypes: ["core"], pathNot: "^(node:)?(path|util)$" },
    },
    { name: "no-cycles", severity: "error", from: {}, to: { circular: true } },
  ],
  options: { doNotFollow: { path: "node_modules" }, tsPreCompilationDeps: true },
};
