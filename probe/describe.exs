defmodule Whyfail.Describe do
  @moduledoc false
  # Turns ExUnit's terms into plain data. It does only what cannot be done outside the VM.

  @no_value :ex_unit_no_meaningful_value
  @longest_common_start 50_000

  def test(%{module: module, name: name, tags: tags} = test) do
    %{module: module, name: name, line: tags[:line], parameters: parameters(test)}
  end

  def result(test) do
    {state, failures} = state(test.state)
    tags = :maps.filter(fn key, value -> key != :registered and value != @no_value end, test.tags)
    Map.merge(test(test), %{state: state, failures: failures, time: test.time, tags: tags, logs: ""})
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
      right: right,
      evidence: assertion_evidence(error)
    })
  end

  defp failure({:error, reason, stack}) do
    error = Exception.normalize(:error, reason, stack)
    Map.put(exception(error, stack), :evidence, blame(error, stack))
  end

  defp failure({:throw, value, stack}), do: %{kind: :throw, message: inspect(value), frames: frames(stack)}

  defp failure({_exit_or_link, reason, stack}) do
    %{kind: :exit, message: inspect(reason), frames: frames(stack), cause: cause(reason), evidence: exited_in(reason)}
  end

  defp exception(error, stack) do
    %{kind: :error, type: error.__struct__, message: Exception.message(error), frames: frames(stack)}
  end

  defp assertion_evidence(%{context: {:mailbox, _pins, messages}}), do: Enum.map(messages, &"mailbox: #{brief(&1)}")
  defp assertion_evidence(%{args: args}) when is_list(args), do: ["arguments: " <> Enum.map_join(args, ", ", &brief/1)]

  defp assertion_evidence(%{left: left, right: right}) when is_binary(left) and is_binary(right) do
    alike = left != right and byte_size(left) < 10_000 and String.equivalent?(left, right)
    if alike, do: ["hint: the strings look the same, but are made of different code points"], else: []
  end

  defp assertion_evidence(_), do: []

  # What Elixir adds when it prints an error: the clauses that were tried, operands, or a name that was likely meant.
  defp blame(error, stack) do
    case Exception.blame(:error, error, stack) do
      {%FunctionClauseError{args: args} = blamed, _} when is_list(args) ->
        clauses = blamed |> Exception.message() |> String.split("\n") |> Enum.filter(&(&1 =~ ~r/^ +(def\w* |\.\.\.)/))
        ["arguments: " <> Enum.map_join(args, ", ", &brief/1) | Enum.map(clauses, &"tried: #{String.trim(&1)}")]

      {blamed, _} ->
        added = String.replace_prefix(Exception.message(blamed), Exception.message(error), "")
        for text <- [added |> String.trim_leading(".") |> String.trim_leading(":") |> String.trim()], text != "", do: text
    end
  catch
    _, _ -> []
  end

  defp exited_in({reason, {module, function, args}}) when is_atom(module) and is_atom(function) and is_list(args) do
    if cause(reason), do: ["exited in: #{Exception.format_mfa(module, function, args)}"]
  end

  defp exited_in(_), do: nil

  defp brief(value), do: inspect(value, limit: 50, printable_limit: 500)

  # The exception that a process died of. It may be wrapped in the call that the process was serving.
  defp cause({reason, [{_, _, _, place} | _] = stack}) when is_list(place), do: failure({:error, reason, stack})
  defp cause({reason, {module, function, args}}) when is_atom(module) and is_atom(function) and is_list(args), do: cause(reason)
  defp cause(_), do: nil

  defp side(@no_value, _), do: nil
  defp side(code, true), do: %{short: Macro.to_string(code), whole: Macro.to_string(code)}

  defp side(value, false) do
    %{
      short: brief(value),
      whole: inspect(value, limit: 200_000, printable_limit: 20_000_000, pretty: true)
    }
  end

  # Only the start of a huge text is sent, so drop the common start to keep the first difference in it.
  defp without_common_start([%{whole: left}, %{whole: right}] = sides) do
    skip = :binary.longest_common_prefix([left, right]) - @longest_common_start
    if skip > 0, do: for(side <- sides, do: %{side | whole: "…" <> from_byte(side.whole, skip)}), else: sides
  end

  defp without_common_start(sides), do: sides

  defp from_byte(text, start), do: binary_part(text, start, byte_size(text) - start)

  def frames(stack) do
    for {module, function, args, place} <- stack do
      %{
        module: inspect(module),
        function: function,
        arity: if(is_list(args), do: length(args), else: args),
        arguments: if(is_list(args), do: Enum.map(args, &brief/1)),
        file: place[:file] && to_string(place[:file]),
        line: place[:line],
        app: Application.get_application(module)
      }
    end
  end
end
