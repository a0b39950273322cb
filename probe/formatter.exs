defmodule Whyfail.Formatter do
  @moduledoc false
  # Appends ExUnit's events to a file as lines of JSON. It cannot use stdout, since tests write there.

  use GenServer
  alias Whyfail.{Cover, Describe, Json, Printed, Record, Usual}

  @impl true
  def init(options) do
    # A test that starts Mix must not get the probe too.
    System.put_env("ERL_AFLAGS", option("ERL_AFLAGS") || "")
    file = with {:ok, file} <- :file.open(option("EVENTS") || "", [:append, :raw, :binary]), do: file, else: (_ -> nil)

    if option("ENFORCE") && Application.get_env(:ex_unit_json, :enforce_failed) do
      write(file, %{event: :refused})
      System.halt(1)
    end

    if option("COVER"), do: guard(file, "cover_failed", &Cover.start/0)
    # Behind a script, a suite that a test runs in this VM is not reported.
    file = unless option("SCRIPT") && Process.whereis(__MODULE__), do: file
    usual = if Process.whereis(Usual), do: Usual.start(options), else: []
    state = %{file: file, options: options, usual: usual, running: %{}, record: nil, unwatch: nil}
    {:ok, guard(file, "probe_failed", fn -> watch(state) end) || state}
  end

  defp watch(state) do
    # A test may run ExUnit itself.
    with nil <- Process.whereis(__MODULE__),
         [supervisor | _] = Process.get(:"$ancestors"),
         # The runner may be gone already: Mix ends it as soon as a test file does not compile.
         {:parent, runner} <- Process.info(supervisor, :parent),
         {:group_leader, leader} <- Process.info(runner, :group_leader) do
      Process.register(self(), __MODULE__)
      System.trap_signal(:sigterm, __MODULE__, &report_stop/0)
      %{state | unwatch: Printed.watch(runner, leader), record: Record.unused(state.options)}
    else
      _ -> state
    end
  end

  defp report_stop do
    GenServer.call(__MODULE__, :stopping, 2_000)
  catch
    :exit, _ -> :ok
  end

  @impl true
  def handle_call(:stopping, _from, %{file: file} = state) do
    guard(file, "probe_failed", fn ->
      # A module's key is {nil, module name, parameters}.
      for {{module, name, parameters} = key, kept} <- state.running do
        test = Describe.test(%{module: module, name: name, parameters: parameters, tags: %{line: 0}})
        about = if module, do: Map.put(test, :event, :test_stopped), else: %{event: :module_stopped, module: name, parameters: test.parameters}
        write(file, Map.merge(about, %{frames: Describe.frames(stack_of(key)), output: output(kept, "")}))
      end
    end)

    {:reply, :ok, state}
  end

  # The stack of a test's main process: the one that is in the test's function, or else the oldest.
  defp stack_of(key) do
    stacks = for pid <- Process.list(), Printed.owner(pid) == key, {_, stack} <- [Process.info(pid, :current_stacktrace)], do: stack
    Enum.find(stacks, List.first(stacks, []), &List.keymember?(&1, elem(key, 1), if(elem(key, 0), do: 1, else: 0)))
  end

  @impl true
  def handle_cast({:whyfail_output, owner, kind, text}, %{running: running} = state) do
    owners = if owner == :anyone, do: Map.keys(running), else: [owner]
    add = fn {all, printed} -> {Printed.add(all, text), if(kind == :printed, do: Printed.add(printed, text), else: printed)} end
    {:noreply, %{state | running: Enum.reduce(owners, running, &Map.replace_lazy(&2, &1, add))}}
  end

  def handle_cast(message, %{file: file} = state) do
    for pid <- state.usual, do: GenServer.cast(pid, message)
    guard(file, "probe_failed", fn -> for event <- events(message, state), do: write(file, event) end)
    {:noreply, follow(message, state)}
  end

  @impl true
  def terminate(_reason, %{file: file} = state) do
    Enum.each(state.usual, &Usual.stop/1)

    guard(file, "probe_failed", fn ->
      if state.unwatch, do: state.unwatch.() && System.untrap_signal(:sigterm, __MODULE__)
      Record.save(state.record)
      # An invisible line, which separates the tests' stderr from an error that Mix prints after them.
      unless option("SCRIPT"), do: IO.puts(:stderr, "\x1E")
    end)
  end

  defp follow({event, started}, state) when event in [:test_started, :module_started],
    do: %{state | running: Map.put(state.running, Printed.key(started), {nil, nil})}

  defp follow({:test_finished, test}, state) do
    record = if match?({left_out, _} when left_out in [:excluded, :skipped], test.state), do: state.record, else: Record.forget(test, state.record)
    %{state | running: Map.delete(state.running, Printed.key(test)), record: record}
  end

  defp follow({:module_finished, module}, state), do: %{state | running: Map.delete(state.running, Printed.key(module))}

  defp follow({:suite_finished, _}, %{file: file} = state) do
    report = fn -> write(file, %{event: :coverage, modules: Cover.snapshot()}) end

    cond do
      option("COVER") -> guard(file, "cover_failed", report)
      # Mix is measuring coverage. Its threshold message names no file, so send the lines too.
      Process.whereis(:cover_server) -> guard(nil, nil, report)
      true -> :ok
    end

    state
  end

  defp follow(_, state), do: state

  defp events({:suite_started, options}, _) do
    [
      %{
        event: :suite_started,
        seed: options[:seed],
        folder: File.cwd!(),
        cwd: :persistent_term.get(:whyfail_cwd, nil),
        retry: Application.get_env(:ex_unit_json, :retry) != false,
        slowest: options[:slowest],
        slowestModules: options[:slowest_modules]
      }
    ]
  end

  defp events({:suite_finished, times}, _), do: [%{event: :suite_finished, time: times[:run]}]
  defp events({:test_started, %{state: nil} = test}, _), do: [Map.put(Describe.test(test), :event, :test_started)]
  defp events(:max_failures_reached, _), do: [%{event: :max_failures_reached}]

  defp events({:test_finished, test}, state) do
    logs = if test.state || option("LOGS"), do: test.logs, else: ""
    [Map.merge(Describe.result(test), %{event: :test_finished, logs: logs, output: output_of(test, state)})]
  end

  defp events({:module_started, module}, state) do
    started = %{event: :module_started, module: module.name, file: module.file, tests: :lists.map(&Describe.test/1, module.tests)}
    [started | if(option("LIST"), do: Enum.map(module.tests, &listing(&1, module, state.options)), else: [])]
  end

  defp events({:module_finished, module}, state) do
    {_, failures} = Describe.state(module.state)
    about = %{event: :module_finished, module: module.name, parameters: Describe.parameters(module)}
    [Map.merge(about, %{failures: failures, output: output_of(module, state)})]
  end

  defp events(_, _), do: []

  defp output_of(%{state: {:failed, _}} = failed, state),
    do: output(Map.get(state.running, Printed.key(failed), {nil, nil}), Map.get(failed, :logs, ""))

  defp output_of(_, _), do: nil

  # If ExUnit captured the log, use its text, which has the format that the project configured.
  defp output({all, _printed}, ""), do: Printed.text(all)
  defp output({_all, printed}, logs), do: Printed.text(Printed.add(printed, logs))

  defp listing(test, module, options) do
    {include, exclude} = ExUnit.Filters.normalize(options[:include], options[:exclude])
    tags = Map.merge(test.tags, %{test: test.name, module: test.module})
    state = with :ok <- ExUnit.Filters.eval(include, exclude, tags, module.tests), do: {:listed, nil}
    Map.put(Describe.result(%{test | state: state}), :event, :test_finished)
  end

  # A formatter that crashes ends the whole run, so errors are reported as events instead.
  defp guard(file, event, step) do
    step.()
  catch
    kind, reason -> write(file, %{event: event, message: Exception.format_banner(kind, reason)}) && nil
  end

  # An error, as on a full disk, only loses the event.
  defp write(nil, _event), do: :ok

  defp write(file, event) do
    own = if :persistent_term.get(:whyfail_cwd, nil), do: Map.put(event, :vm, System.pid()), else: event
    :file.write(file, [Json.encode(own), ?\n])
  end

  defp option(name), do: with("" <- System.get_env("WHYFAIL_EXUNIT_" <> name), do: nil)
end
