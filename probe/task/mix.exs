defmodule WhyfailTask.MixProject do
  use Mix.Project

  def project, do: [app: :whyfail, version: "1.0.0"]
end
