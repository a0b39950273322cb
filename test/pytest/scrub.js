/** Takes the place of Python and of its environment out of a recording. */
export function scrubPytest(text) {
  return text
    .replace(/(?:\.\.\/)*\/?(?:root|home\/\w+)\/\.[\w./-]*?\/lib\/(?=python3)/g, "/opt/python/lib/")
    .replace(/(?<![\w.])\/[\w./-]*?\/lib\/(?=python3)/g, "/opt/python/lib/")
    .replace(/(?<="environment":")[^"]+/g, "/opt/python")
    .replace(/(?<![\w.])\/[\w./-]*\/bin\/(?=python|pytest)/g, "/opt/python/bin/");
}
