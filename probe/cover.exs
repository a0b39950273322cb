defmodule Whyfail.Cover do
  @moduledoc false
  # Measures coverage. Mix's own --cover writes files, has its own threshold, and loses the hits that an umbrella's apps
  # make in each other: https://hexdocs.pm/mix/Mix.Tasks.Test.Coverage.html

  @compile {:no_warn_undefined, [:cover, {Mix, :ensure_application!, 1}]}

  def start do
    if function_exported?(Mix, :ensure_application!, 1), do: Mix.ensure_application!(:tools)

    # :cover may be running already: an umbrella starts a formatter for each app, and Mix starts it to export coverage.
    if :cover.modules() == [] do
      :cover.start()
      lib = Path.join(Mix.Project.build_path(), "lib")

      for app <- File.ls!(lib), not dependency?(app) do
        :cover.compile_beam_directory(String.to_charlist(Path.join([lib, app, "ebin"])))
      end
    end
  end

  def snapshot do
    {:result, hits, _failed} = :cover.analyse(:coverage, :line)
    ignored = Mix.Project.config()[:test_coverage][:ignore_modules] || []

    for {module, lines} <- Enum.group_by(hits, fn {{module, _}, _} -> module end) do
      %{
        module: inspect(module),
        file: to_string(module.module_info(:compile)[:source]),
        ignored: Enum.any?(ignored, &(&1 == module or (is_struct(&1, Regex) and inspect(module) =~ &1))),
        lines: for({{_, line}, {covered, _}} <- lines, do: [line, covered])
      }
    end
  end

  defp dependency?(app), do: File.exists?(Path.join(Mix.Project.deps_path(), app))
end
