%% Loads the ExUnit probe. It is evaluated through ERL_AFLAGS as the VM starts, because Mix later prunes the code path:
%% https://hexdocs.pm/mix/Mix.Tasks.Compile.html
%% Other Erlang VMs, such as rebar3's, inherit the flag and do nothing.
Option = fun(Name) -> os:getenv("WHYFAIL_EXUNIT_" ++ Name, "") end.
IsScript = Option("SCRIPT") =/= "".
HasWord = fun(Word) -> lists:any(fun(It) -> filename:basename(It) =:= Word end, init:get_plain_arguments()) end.
Configure = fun(Key, Value) -> application:set_env(ex_unit, Key, Value, [{persistent, true}]) end.

Compile = fun(Cache) ->
  {ok, _} = application:ensure_all_started(elixir),
  Sources = [
    unicode:characters_to_binary(filename:join(Option("PROBE"), Name))
    || Name <- ["json.exs", "describe.exs", "cover.exs", "console.exs", "usual.exs", "printed.exs", "record.exs", "formatter.exs"]
  ],
  Modules = lists:flatmap(fun 'Elixir.Code':compile_file/1, Sources),
  Draft = Cache ++ "." ++ os:getpid(),
  file:write_file(Draft, term_to_binary(Modules)) =:= ok andalso file:rename(Draft, Cache),
  file:delete(Draft)
end.

Boot = fun() ->
  %% The cache is named by version, since a beam from one release may not load on another.
  {ok, Elixir} = application:get_key(elixir, vsn),
  [Major, Minor | _] = string:split(Elixir, ".", all),
  true = {list_to_integer(Major), list_to_integer(Minor)} >= {1, 14},
  Cache = Option("BEAMS") ++ "-" ++ Elixir ++ "-" ++ erlang:system_info(otp_release),
  try
    {ok, Cached} = file:read_file(Cache),
    [{module, _} = code:load_binary(Module, "whyfail", Beam) || {Module, Beam} <- binary_to_term(Cached)]
  catch _:_ -> Compile(Cache)
  end,
  case IsScript of
    true ->
      %% A project that sets its own formatters overrides this. whyfail then reads its console instead.
      Configure(formatters, ['Elixir.ExUnit.CLIFormatter', 'Elixir.Whyfail.Formatter']),
      persistent_term:put(whyfail_cwd, 'Elixir.File':'cwd!'());
    false ->
      'Elixir.Whyfail.Usual':install(),
      %% For an alias that drops the --formatter flag.
      Configure(formatters, ['Elixir.Whyfail.Formatter'])
  end,
  (not IsScript orelse HasWord("test")) andalso 'Elixir.Whyfail.Printed':install(),
  Option("RECORD") =/= "" andalso Configure(failures_manifest_path, unicode:characters_to_binary(Option("RECORD"))),
  Option("LOGS") =/= "" andalso Configure(capture_log, true),
  Option("ONLY") =/= "" andalso begin
    {ok, Ids} = file:consult(Option("ONLY")),
    Configure(only_test_ids, 'Elixir.MapSet':new([{binary_to_atom(Module), binary_to_atom(Name)} || {Module, Name} <- Ids]))
  end
end.

%% The command names Whyfail.Formatter. If the probe cannot load, define that name as ExUnit's own formatter.
FallBack = fun() ->
  {ok, _} = application:ensure_all_started(elixir),
  code:is_loaded('Elixir.Whyfail.Formatter') =:= false andalso 'Elixir.Code':compile_string(<<
    "defmodule Whyfail.Formatter do\n"
    "def init(options), do: apply(ExUnit.CLIFormatter, :init, [options])\n"
    "def handle_cast(event, state), do: apply(ExUnit.CLIFormatter, :handle_cast, [event, state])\n"
    "end"
  >>)
end.

code:ensure_loaded(elixir) =:= {module, elixir} andalso
  (not IsScript orelse (HasWord("mix") andalso not HasWord("+iex"))) andalso
  try application:load(elixir), Boot() catch _:_ -> IsScript orelse FallBack() end.
