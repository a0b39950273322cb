// By default Maven 4 asks every repository that any plugin's POM names for an index, and logs each refusal.
const noRepositoryProbes = { ".mvn/maven.config": "-Daether.remoteRepositoryFilter.prefixes=false\n" };

/** One scenario on Surefire 2.22.2 and on the shop's own 3.5.4. Only the newer one stays quick. */
export function onBothSurefires({ quick, ...scenario }) {
  return [
    { ...scenario, name: `${scenario.name}-sf2`, surefire: "2.22.2" },
    { ...scenario, name: `${scenario.name}-sf3`, ...(quick && { quick }) },
  ];
}

/** One scenario on Maven 3.9 and 4, which word their logs differently from 3.8. */
export function onNewerMavens({ quick: _, ...scenario }) {
  return [
    { ...scenario, name: `${scenario.name}-mvn39`, maven: "3.9" },
    { ...scenario, name: `${scenario.name}-mvn4`, maven: "4", files: { ...scenario.files, ...noRepositoryProbes } },
  ];
}
