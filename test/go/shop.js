// A project that fails in each way that go test has. Its module lies in a subfolder.

export const testFile = (name, uses, ...lines) =>
  [`package ${name}\nimport (${["testing", ...uses].map((it) => `"${it}"`).join("; ")})`, ...lines, ""].join("\n");

export const FILES = {
  "api/go.mod": "module example.com/shop\n\ngo 1.22\n",
  "api/calc/calc_test.go": testFile(
    "calc",
    ["fmt"],
    "func TestAdd(t *testing.T) {",
    '  t.Log("adding")',
    '  t.Run("small one", func(t *testing.T) {',
    '    t.Parallel(); fmt.Println("printed"); t.Errorf("got %d, want 2", 1)',
    '    t.Error("and again\\nand again") })',
    '  t.Run("fine", func(t *testing.T) { t.Parallel(); t.Log("well") })',
    '  t.Run("deep", func(t *testing.T) { t.Run("er", func(t *testing.T) { t.Fatal("too deep") })',
    '    t.Error("the parent too") }) }',
    'func TestSkipped(t *testing.T) { t.Skip("not today") }',
    'func Example() { fmt.Println("a")',
    "  // Output: b",
    "}",
  ),
  "api/helper/helper_test.go": testFile(
    "helper",
    [],
    'func same(t *testing.T, a, b int) { t.Helper(); if a != b { t.Errorf("%d is not %d", a, b) } }',
    'func serve(t *testing.T) { t.Helper(); t.Log("listening, with no error"); t.Cleanup(func() { t.Helper(); t.Log("stopped") }) }',
    "func TestTotal(t *testing.T) { serve(t)",
    "  same(t, 4150, 4250) }",
  ),
  "api/cart/cart_test.go": testFile(
    "cart",
    [],
    'func TestStock(t *testing.T) { t.Run("first", func(t *testing.T) { panic("\\n\\nno price for tea\\n") }) }',
  ),
  "api/queue/queue_test.go": testFile(
    "queue",
    ["time"],
    'func TestJobs(t *testing.T) { go func() { panic("no jobs") }(); time.Sleep(time.Minute) }',
  ),
  "api/late/late_test.go": testFile(
    "late",
    ["time"],
    "var next = make(chan bool)",
    'func TestEarly(t *testing.T) { go func() { <-next; t.Error("too late") }() }',
    "func TestNext(t *testing.T) { close(next); time.Sleep(time.Minute) }",
  ),
  "api/slow/slow_test.go": testFile(
    "slow",
    [],
    "func TestPaused(t *testing.T) { t.Parallel() }",
    'func TestWaits(t *testing.T) { t.Run("reply", func(t *testing.T) {',
    "  <-make(chan int) }) }",
  ),
  "api/store/store_test.go": testFile(
    "store",
    ["fmt", "os"],
    'func TestMain(m *testing.M) { fmt.Println("no schema"); os.Exit(2) }',
  ),
  "api/money/money.go": "package money\n\nvar Euro = cents\n",
  "api/money/money_test.go": "package money\n",
  "api/label/label_test.go": testFile(
    "label",
    ["fmt"],
    'func TestLabel(t *testing.T) { _ = fmt.Sprintf("%d", "tea") }',
  ),
  "api/good/good_test.go": testFile(
    "good",
    ["fmt"],
    'func TestGood(t *testing.T) { fmt.Println("--- FAIL: TestFake (0.00s)") }',
  ),
};

const ALL = "-count=1 -timeout 2s ./...";

/** What is recorded, from the module's folder. */
export const COMMANDS = {
  plain: `go test ${ALL}`,
  verbose: `go test -v ${ALL}`,
  json: `go test -json ${ALL}`,
  ...Object.fromEntries(
    ["pkgname", "testname", "standard-verbose"].map((it) => [`gotestsum-${it}`, `gotestsum -f ${it} -- ${ALL}`]),
  ),
};
