/** A shell loop that repeats `command` until it succeeds. It fails once the script has run for `seconds`. */
export function pollScript(command: string, seconds: number, pauseMs = 1000): string {
  return `until ${command}; do [ $SECONDS -lt ${Math.ceil(seconds)} ] || exit 1; sleep ${pauseMs / 1000}; done`;
}
