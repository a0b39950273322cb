// Data moves one way: sources → triage → formats → providers. Only app/ sees them all.
const MAY_IMPORT = {
  model: [],
  text: ["model"],
  system: ["model", "text"],
  sources: ["model", "text", "system"],
  triage: ["model", "text"],
  formats: ["model", "text"],
  providers: ["model", "text", "system"],
  saved: ["model", "text", "system"],
  app: ["model", "text", "system", "sources", "triage", "formats", "providers", "saved"],
  mcp: ["model", "text", "system", "saved", "app"],
  cli: ["model", "text", "system", "app", "mcp"],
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
      from: { path: "^src/sources/([^/]+)/" },
      to: { path: "^src/sources/", pathNot: "^src/sources/($1|reports|xml|locate)/" },
    },
    {
      name: "pure-layers-do-no-io",
      severity: "error",
      from: { path: "^src/(model|text|triage|formats)/" },
      to: { dependencyTypes: ["core"], pathNot: "^(node:)?(path|util)$" },
    },
    { name: "no-cycles", severity: "error", from: {}, to: { circular: true } },
  ],
  options: { doNotFollow: { path: "node_modules" }, tsPreCompilationDeps: true },
};
