defmodule Whyfail.Printed do
  @moduledoc false
  # Copies what tests print and log to the formatter. The output still reaches its usual device too.

  @compile {:no_warn_undefined, [Logger.Translator, Logger.Formatter]}
  @kept_end 8_000

  # Must run before any application starts, since each keeps the group leader that it started with.
  def install do
    Process.group_leader(Process.whereis(:application_controller), relay(Process.group_leader(), :anyone))
    stderr = Process.whereis(:standard_error)
    # The compiler prints warnings on stderr while tests run, so output from other processes belongs to no test.
    copying = relay(stderr, :nobody)
    Process.unregister(:standard_error)
    Process.register(copying, :standard_error)
  end

  # Tests inherit the runner's group leader. Returns the function that puts it back.
  def watch(runner, leader) do
    Process.group_leader(runner, relay(leader, :anyone))
    :logger.add_handler(:whyfail, __MODULE__, %{})

    fn ->
      :logger.remove_handler(:whyfail)
      Process.group_leader(runner, leader)
    end
  end

  defp relay(device, default_owner), do: spawn(__MODULE__, :forward, [device, default_owner])

  # The sender waits for the device's reply, so it is still alive when its test is looked up.
  def forward(device, default_owner) do
    receive do
      message ->
        with {:io_request, from, _, request} <- message, do: copy(:printed, from, default_owner, fn -> chars(request) end)
        send(device, message)
    end

    forward(device, default_owner)
  end

  defp chars({:put_chars, _encoding, chars}), do: chars
  defp chars({:put_chars, _encoding, module, function, args}), do: apply(module, function, args)
  defp chars(_), do: ""

  # A handler runs in the process that logs.
  def log(%{level: level, meta: meta} = event, _config) do
    unless match?(%{domain: [:otp, :sasl | _]}, meta),
      do: copy(:logged, self(), :anyone, fn -> ["[#{level}] ", message(event), ?\n] end)
  end

  defp message(%{msg: {:string, text}}), do: text

  defp message(event) do
    if function_exported?(Logger.Formatter, :format_event, 2),
      do: Logger.Formatter.format_event(event, @kept_end),
      else: translated(event) || :logger_formatter.format(event, %{template: [:msg], single_line: false})
  end

  # Elixir 1.14 translates OTP's reports only inside its own handler, so do the same here.
  defp translated(%{level: level, msg: msg}) do
    {kind, data} =
      case msg do
        {:report, %{label: label, report: report} = all} when map_size(all) == 2 -> {:report, {label, report}}
        {:report, report} -> {:report, {:logger, report}}
        format -> {:format, format}
      end

    case Logger.Translator.translate(Logger.level(), level, kind, data) do
      {:ok, text} -> text
      {:ok, text, _metadata} -> text
      _ -> nil
    end
  end

  defp copy(kind, pid, default_owner, text) do
    with formatter when is_pid(formatter) <- Process.whereis(Whyfail.Formatter),
         owner when owner != :nobody <- owner(pid) || default_owner,
         do: GenServer.cast(formatter, {:whyfail_output, owner, kind, add(nil, binary(text.()))})
  catch
    _, _ -> :ok
  end

  defp binary(text) when is_binary(text), do: text
  defp binary(text), do: with(error when is_tuple(error) <- :unicode.characters_to_binary(text), do: IO.iodata_to_binary(text))

  # The test that a process belongs to. ExUnit keeps the current test or module in the dictionary of the process that
  # starts it: https://github.com/elixir-lang/elixir/blob/v1.19.0/lib/ex_unit/lib/ex_unit/runner.ex#L401
  def owner(pid) when is_pid(pid) and node(pid) == node() do
    with {:parent, parent} when is_pid(parent) <- Process.info(pid, :parent),
         {:dictionary, dictionary} <- Process.info(parent, :dictionary) do
      case List.keyfind(dictionary, ExUnit.Runner, 0) do
        {_, current} -> key(current)
        nil -> owner(parent)
      end
    else
      _ -> nil
    end
  end

  def owner(_), do: nil

  def key(%{name: name} = current), do: {Map.get(current, :module), name, Map.get(current, :parameters)}

  # A bounded text is {its start, the number of bytes cut, its end}.
  def add(nil, more), do: add({"", 0, ""}, more)
  def add(kept, {head, 0, tail}), do: kept |> add(head) |> add(tail)
  def add(kept, {head, cut, tail}), do: with({start, before, dropped} <- add(kept, head), do: {start, before + byte_size(dropped) + cut, tail})

  def add({head, cut, tail}, text) do
    room = min(@kept_end - byte_size(head), byte_size(text))
    <<first::binary-size(room), rest::binary>> = text
    over = max(0, byte_size(tail) + byte_size(rest) - @kept_end)
    from_tail = min(over, byte_size(tail))
    {head <> first, cut + over, skip(tail, from_tail) <> skip(rest, over - from_tail)}
  end

  defp skip(text, count), do: binary_part(text, count, byte_size(text) - count)

  def text(nil), do: ""
  def text({head, 0, tail}), do: head <> tail
  # Cut between words, since redaction would not recognise half of a secret.
  def text({head, cut, tail}) do
    {first, last} = {String.replace(head, ~r/[^\n ]*\z/, ""), String.replace(tail, ~r/\A[^\n ]*/, "")}
    "#{first}\n[#{cut + byte_size(head <> tail) - byte_size(first <> last)} bytes left out]\n#{last}"
  end
end
