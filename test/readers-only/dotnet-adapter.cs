// A test framework just large enough to make the real `dotnet test` print results, with no package from NuGet.
using System.Reflection;
using Microsoft.VisualStudio.TestPlatform.ObjectModel;
using Microsoft.VisualStudio.TestPlatform.ObjectModel.Adapter;
using Microsoft.VisualStudio.TestPlatform.ObjectModel.Logging;

[AttributeUsage(AttributeTargets.Method, AllowMultiple = true)]
public class Fact(params object[] row) : Attribute
{
    public object[] Row = row;
    public bool Skip;
}

public class AssertionException(string message) : Exception(message);

public static class Assert
{
    [System.Diagnostics.StackTraceHidden]
    public static void Equal(int expected, int actual)
    {
        if (expected != actual)
            throw new AssertionException($"Assert.Equal() Failure: Values differ\nExpected: {expected}\nActual:   {actual}");
    }
}

[FileExtension(".dll"), DefaultExecutorUri(Id), ExtensionUri(Id)]
public class Adapter : ITestDiscoverer, ITestExecutor
{
    const string Id = "executor://shop";

    public void DiscoverTests(IEnumerable<string> sources, IDiscoveryContext context, IMessageLogger log, ITestCaseDiscoverySink sink) { }
    public void RunTests(IEnumerable<TestCase> tests, IRunContext context, IFrameworkHandle handle) { }
    public void Cancel() { }

    public void RunTests(IEnumerable<string> sources, IRunContext context, IFrameworkHandle handle)
    {
        var filter = context.GetTestCaseFilter(["FullyQualifiedName", "Name"], _ => null);
        foreach (var method in typeof(Adapter).Assembly.GetTypes().SelectMany(type => type.GetMethods()))
        foreach (var fact in method.GetCustomAttributes<Fact>())
        {
            var name = $"{method.DeclaringType.FullName}.{method.Name}";
            var row = fact.Row.Length > 0 ? $"(n: {fact.Row[0]})" : "";
            var test = new TestCase(name, new Uri(Id), sources.First()) { DisplayName = name + row };
            if (filter?.MatchTestCase(test, _ => name) == false) continue;
            var result = new TestResult(test) { Outcome = fact.Skip ? TestOutcome.Skipped : TestOutcome.Passed };
            var printed = new StringWriter();
            Console.SetOut(printed);
            try
            {
                if (!fact.Skip) method.Invoke(Activator.CreateInstance(method.DeclaringType), fact.Row);
            }
            catch (TargetInvocationException wrapper)
            {
                var error = wrapper.InnerException;
                result.Outcome = TestOutcome.Failed;
                result.ErrorMessage = error is AssertionException ? error.Message : $"{error.GetType()} : {error.Message}";
                if (error.InnerException is { } inner) result.ErrorMessage += $"\n---- {inner.GetType()} : {inner.Message}";
                result.ErrorStackTrace = error.StackTrace;
            }
            if (printed.ToString() != "") result.Messages.Add(new(TestResultMessage.StandardOutCategory, printed.ToString()));
            result.Duration = TimeSpan.FromMilliseconds(3);
            handle.RecordResult(result);
        }
    }
}
