defmodule Whyfail.Console do
  @moduledoc false
  # Runs ExUnit's own formatter, so that the log reads as usual. It is guarded, because invalid UTF-8 crashes that
  # formatter, which can end the whole run.

  use GenServer

  @impl true
  defdelegate init(options), to: ExUnit.CLIFormatter

  @impl true
  def handle_cast(message, state) do
    ExUnit.CLIFormatter.handle_cast(message, state)
  catch
    _, _ -> {:noreply, state}
  end
end
