/** Drops a Java package. An Elixir namespace stays, since `Postgrex.Error` and `File.Error` must differ. */
export function withoutPackage(type: string): string {
  return type.replace(/^(?:[a-z_]\w*\.)+/, "");
}
