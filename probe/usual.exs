defmodule Whyfail.Usual do
  @moduledoc false
  # Starts the formatters that the project chose, since whyfail's --formatter flag overrides that choice.

  @ours Whyfail.Formatter

  # Mix overwrites the choice before any formatter starts, so trace each call that sets it.
  def install do
    notes = spawn(__MODULE__, :note, [[ExUnit.CLIFormatter]])
    Process.register(notes, __MODULE__)
    :erlang.trace_pattern({:application, :set_env, 4}, [{[:ex_unit, :formatters, :_, :_], [], []}], [{:meta, notes}])
    :erlang.trace_pattern({:application, :set_env, 2}, true, [{:meta, notes}])
  end

  def note(formatters) do
    receive do
      {:trace_ts, _, :call, {_, _, args}, _} -> note(chosen(args, formatters))
      {:which, from} -> send(from, {__MODULE__, formatters}) && note(formatters)
    end
  end

  # test_helper.exs may add to the current list, which holds our formatter in place of the earlier choice.
  defp chosen([_, _, value, _], before) when is_list(value), do: Enum.flat_map(value, &if(&1 == @ours, do: before, else: [&1]))
  defp chosen([config, _], before) when is_list(config), do: chosen([nil, nil, config[:ex_unit][:formatters], nil], before)
  defp chosen(_, before), do: before

  # If the command names other formatters too, ExUnit has already started the right ones.
  def start(options) do
    for true <- [options[:formatters] == [@ours]],
        formatters = Enum.uniq(noted()),
        formatter <- formatters,
        guarded = if(formatter == ExUnit.CLIFormatter, do: Whyfail.Console, else: formatter),
        {:ok, pid} <- [GenServer.start(guarded, Keyword.put(options, :formatters, formatters))],
        do: pid
  end

  defp noted do
    delivered = :erlang.trace_delivered(:all)
    receive do: ({:trace_delivered, _, ^delivered} -> send(__MODULE__, {:which, self()}))
    receive do: ({__MODULE__, formatters} -> formatters)
  end

  def stop(pid) do
    GenServer.stop(pid)
  catch
    :exit, _ -> :ok
  end
end
