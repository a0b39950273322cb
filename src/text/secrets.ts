const SECRET_NAME =
  /secret|token(?!iz)|passw|passphrase|credential|(?:api|access|private|signing|encryption|master|license)[._-]?key|[._-](?:key|pass|pwd|pat)$|(?:^|[._-])auth(?:orization)?$/i;
// These hold where a secret is kept, not the secret.
const POINTER_NAME = /[._-](?:file|path|dir|helper)$/i;

/** Whether an environment variable, property or option is named like a secret. */
export function isSecretName(name: string): boolean {
  return SECRET_NAME.test(name) && !POINTER_NAME.test(name);
}

/** The value of a `-Dname=value`, `--name=value` or `name=value` word with a secret-like name. */
export function secretOfWord(word: string): string | undefined {
  const [, name = "", value] = /^(?:-D|--define=|--)?([\w.-]+)=(.+)$/s.exec(word) ?? [];
  return isSecretName(name) ? value : undefined;
}
