import { codeOf, ExitCode } from '../../util/errors.js';

// It is not a failure if a reader such as `head` closes the pipe. Windows reports EOF.
const READER_GONE = ['EPIPE', 'EOF', 'ECONNRESET', 'ENOTCONN'];

/** A command finishes its work and keeps its exit status, whatever happens to its output. */
export function surviveOutputErrors(): void {
  // There is no other place to report this error.
  process.stderr.on('error', () => {});
  let lost: Error | undefined;
  process.stdout.on('error', (error) => {
    if (!READER_GONE.includes(codeOf(error) ?? '')) lost = error;
  });
  // A result that did not reach its file must not look like a success.
  process.on('exit', () => {
    if (!lost) return;
    process.stderr.write(`Cannot write to standard output: ${lost.message}.\n`);
    process.exitCode ||= ExitCode.failed;
  });
}
