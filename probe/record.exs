defmodule Whyfail.Record do
  @moduledoc false
  # Keeps Mix's record of failures (for --failed) correct in an umbrella. Elixir 1.19 writes all failures to the first
  # app's record. Failures that an earlier run of another app left in that app's own record are then never cleared.

  def forget(%{module: module, name: name}, {path, version, failures}), do: {path, version, Map.delete(failures, {module, name})}
  def forget(_test, nil), do: nil

  # This app's own record, if ExUnit writes to another.
  def unused(options) do
    with used when is_binary(used) <- options[:failures_manifest_path],
         true <- Mix.Task.recursing?(),
         own when own != used <- Path.join(Mix.Project.manifest_path(), ".mix_test_failures"),
         {:ok, bytes} <- File.read(own),
         {version, %{} = failures} <- :erlang.binary_to_term(bytes) do
      {own, version, failures}
    else
      _ -> nil
    end
  end

  def save({path, version, failures}), do: File.write(path, :erlang.term_to_binary({version, failures}))
  def save(nil), do: :ok
end
