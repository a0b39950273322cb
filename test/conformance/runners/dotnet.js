import { readFileSync } from "node:fs";
import { namesNoTest } from "../../readers-only/expectations.js";

const project = {
  "Adapter.cs": readFileSync(new URL("../../readers-only/dotnet-adapter.cs", import.meta.url), "utf8"),
  "nuget.config": "<configuration><packageSources><clear/></packageSources></configuration>\n",
  "Shop.TestAdapter.csproj": `<Project Sdk="Microsoft.NET.Sdk">
  <PropertyGroup>
    <TargetFramework>net10.0</TargetFramework>
    <ImplicitUsings>true</ImplicitUsings>
    <IsTestProject>true</IsTestProject>
    <GenerateDependencyFile>false</GenerateDependencyFile>
    <UseSharedCompilation>false</UseSharedCompilation>
    <NuGetAudit>false</NuGetAudit>
  </PropertyGroup>
  <ItemGroup>
    <Reference Include="$(MSBuildExtensionsPath)Microsoft.VisualStudio.TestPlatform.ObjectModel.dll" />
  </ItemGroup>
</Project>
`,
};
const suite = (body) => ({ ...project, "CartTests.cs": `namespace Shop;\npublic class CartTests {\n${body}\n}\n` });
const besideOne = (body) => ({ at: "CartTests.cs:4", files: suite(`  [Fact] public void AddsUp() {}\n  ${body}`) });

const zoo = suite(`  [Fact] public void AddsUp() {}
  [Fact(Skip = true)] public void IsLater() {}
  [Fact] public void Raises() { Console.WriteLine("asking for the price"); Total(); }
  static void Total() { throw new InvalidOperationException("no price", new IOException("no list")); }
  [Fact(1), Fact(2)] public void IsOdd(int n) { Assert.Equal(1, n % 2); }`);

export default {
  command: ["dotnet", "test"],
  unread: /^scratch\//,
  hangSeconds: 25,
  cases: {
    pass: besideOne("[Fact] public void IsEmpty() {}"),
    failure: besideOne("[Fact] public void Culprit() { Assert.Equal(42, 41); }"),
    // The tool has printed nothing of its own by then.
    loadError: { ...besideOne("[Fact] public void Culprit() { Missing(); }"), runner: "msbuild" },
    crash: { ...besideOne("[Fact] public void Culprit() { Environment.Exit(0); }"), expect: namesNoTest },
    hang: { ...besideOne("[Fact] public void Culprit() { Thread.Sleep(-1); }"), expect: namesNoTest },
    noTests: { files: suite("") },
    skipped: besideOne("[Fact(Skip = true)] public void IsSkipped() {}"),
    // For test/readers-only.
    zoo: { files: zoo },
    normal: { files: zoo, command: ["dotnet", "test", "-c", "Release", "--logger", "console;verbosity=normal"] },
  },
};
