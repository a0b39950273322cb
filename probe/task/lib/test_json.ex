defmodule Mix.Tasks.Test.Json do
  @shortdoc "Runs the tests and prints one JSON document"
  @moduledoc """
  Runs `whyfail mix --schema-version 1` with the same arguments. See `whyfail mix --help`.

  It honours `config :ex_unit_json, retry: false, enforce_failed: true`.
  """

  use Mix.Task

  # Node and whyfail's script, as they were when the task was installed.
  @installed [System.get_env("WHYFAIL_NODE", ""), System.get_env("WHYFAIL_SCRIPT", "")]

  # Descriptor 3 closes when this VM ends, as after Ctrl-C, and then the tests must end too.
  @supervise ~S"""
  "$@" 3<&- 4>&- & child=$!
  (read -r _ <&3; kill "$child") >/dev/null 2>&1 4>&- & watcher=$!
  wait "$child"; status=$?
  kill "$watcher" 2>/dev/null
  exit "$status"
  """

  @impl true
  def run(args) do
    settings = settings()
    retry = if settings[:retry] == false, do: ["--no-retry"], else: []
    enforce = if settings[:enforce_failed], do: ["--enforce-failed"], else: []
    command = whyfail() ++ ["mix", "--schema-version", "1"] ++ retry ++ enforce ++ args
    shell = {:spawn_executable, System.find_executable("sh")}
    port = Port.open(shell, [:nouse_stdio, :exit_status, args: ["-c", @supervise, "sh" | command]])

    receive do
      {^port, {:exit_status, 0}} -> :ok
      {^port, {:exit_status, status}} -> exit({:shutdown, status})
    end
  end

  defp whyfail do
    cond do
      Enum.all?(@installed, &File.exists?/1) -> @installed
      path = System.find_executable("whyfail") -> [path]
      true -> Mix.raise("whyfail has moved. Put it on PATH, or run `whyfail mix --install-task` again.")
    end
  end

  # The configuration of the tests' environment, whichever environment this task runs in.
  defp settings do
    path = Mix.Project.config()[:config_path] || "config/config.exs"
    env = String.to_atom(System.get_env("MIX_ENV", "test"))
    if File.exists?(path), do: Config.Reader.read!(path, env: env, target: Mix.target())[:ex_unit_json]
  rescue
    # mix test will hit the same error, and whyfail will report it.
    _ -> nil
  end
end
