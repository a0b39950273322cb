defmodule Whyfail.Console do
  @moduledoc false
  # ExUnit's own formatter, so that the log reads as usual. Unguarded, it dies of invalid UTF-8, and may take the run along.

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
