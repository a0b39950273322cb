defmodule Whyfail.Json do
  @moduledoc false
  # OTP 25 has no JSON library, and the project must not need one. Any term is accepted.

  @longest_string 200_000

  def encode(nil), do: "null"
  def encode(value) when is_boolean(value) or is_number(value), do: to_string(value)
  def encode(value) when is_atom(value), do: encode(Atom.to_string(value))

  def encode(value) when is_binary(value) do
    [?", escape(binary_part(value, 0, min(byte_size(value), @longest_string)), <<>>), ?"]
  end

  # The guard fails on an improper list.
  def encode(value) when length(value) >= 0, do: [?[, :lists.join(?,, :lists.map(&encode/1, value)), ?]]

  def encode(value) when is_map(value) and not is_struct(value) do
    pairs = for {key, item} <- :maps.to_list(value), do: [encode(name(key)), ?:, encode(item)]
    [?{, :lists.join(?,, pairs), ?}]
  end

  def encode(value), do: encode(inspect(value))

  defp name(key) when is_binary(key), do: key
  defp name(key) when is_atom(key), do: Atom.to_string(key)
  defp name(key), do: inspect(key)

  defp escape(<<char, rest::binary>>, done) when char in [?", ?\\], do: escape(rest, <<done::binary, ?\\, char>>)

  defp escape(<<char, rest::binary>>, done) when char < 0x20,
    do: escape(rest, <<done::binary, "\\u00", Base.encode16(<<char>>)::binary>>)

  defp escape(<<char::utf8, rest::binary>>, done), do: escape(rest, <<done::binary, char::utf8>>)
  defp escape(<<_invalid, rest::binary>>, done), do: escape(rest, <<done::binary, 0xFFFD::utf8>>)
  defp escape(<<>>, done), do: done
end
