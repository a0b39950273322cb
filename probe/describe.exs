defmodule Whyfail.Describe do
  @moduledoc false
  # Turns ExUnit's terms into plain data: only what cannot be done outside the VM.

  @no_value :ex_unit_no_meaningful_value
  @longest_common_start 50_000

  def test(%{module: module, name: name, tags: tags} = test) do
    %{module: module, name: name, line: tags[:line], parameters: parameters(test)}
  end

  def result(test) do
    {state, failures} = state(test.state)
    tags = :maps.filter(fn key, value -> key != :registered and value != @no_value end, test.tags)
    Map.merge(test(test), %{state: state, failures: failures, time: test.time, tags: tags, logs: test.logs})
  end

  def parameters(%{parameters: parameters}) when map_size(parameters) > 0, do: inspect(parameters)
  def parameters(_), do: nil

  def state(nil), do: {:passed, []}
  def state({:failed, failures}), do: {:failed, Enum.map(failures, &failure/1)}
  def state({state, _reason}), do: {state, []}

  defp failure({:error, %ExUnit.AssertionError{} = error, stack}) do
    # In a match, the left side is a pattern as written, and not a value.
    [left, right] = without_common_start([side(error.left, is_tuple(error.context)), side(error.right, false)])

    Map.merge(exception(error, stack), %{
      kind: :assertion,
      headline: error.message,
      expr: if(is_binary(error.expr), do: error.expr, else: side(error.expr, true)[:short]),
      left: left,
      right: right
    })
  end

  defp failure({:error, reason, stack}), do: exception(Exception.normalize(:error, reason, stack), stack)
  defp failure({:throw, value, stack}), do: %{kind: :throw, message: inspect(value), frames: frames(stack)}

  defp failure({_exit_or_link, reason, stack}) do
    %{kind: :exit, message: inspect(reason), frames: frames(stack), cause: cause(reason)}
  end

  defp exception(error, stack) do
    %{kind: :error, type: error.__struct__, message: Exception.message(error), frames: frames(stack)}
  end

  # The exception that a process died of, which may be wrapped in the call that it was serving.
  defp cause({reason, [{_, _, _, place} | _] = stack}) when is_list(place), do: failure({:error, reason, stack})
  defp cause({reason, {module, function, args}}) when is_atom(module) and is_atom(function) and is_list(args), do: cause(reason)
  defp cause(_), do: nil

  defp side(@no_value, _), do: nil
  defp side(code, true), do: %{short: Macro.to_string(code), whole: Macro.to_string(code)}

  defp side(value, false) do
    %{
      short: inspect(value, limit: 50, printable_limit: 500),
      whole: inspect(value, limit: 200_000, printable_limit: 20_000_000, pretty: true)
    }
  end

  # Only the start of a huge text is passed on, and that must hold the place where the two sides part.
  defp without_common_start([%{whole: left}, %{whole: right}] = sides) do
    skip = :binary.longest_common_prefix([left, right]) - @longest_common_start
    if skip > 0, do: for(side <- sides, do: %{side | whole: "…" <> from_byte(side.whole, skip)}), else: sides
  end

  defp without_common_start(sides), do: sides

  defp from_byte(text, start), do: binary_part(text, start, byte_size(text) - start)

  defp frames(stack) do
    for {module, function, args, place} <- stack do
      %{
        module: inspect(module),
        function: function,
        arity: if(is_list(args), do: length(args), else: args),
        arguments: if(is_list(args), do: Enum.map(args, &inspect(&1, limit: 50, printable_limit: 500))),
        file: place[:file] && to_string(place[:file]),
        line: place[:line],
        app: Application.get_application(module)
      }
    end
  end
end
