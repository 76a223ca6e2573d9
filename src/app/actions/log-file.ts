import { appendFileSync } from 'node:fs';
import { redact } from '../../util/redact.js';
import { printable } from '../../util/text.js';

/** A lab's log, without secrets. Lines are kept in memory until the lab's folder exists. */
export class LogFile {
  private file: string | undefined;
  private unwritten = '';

  writeTo(file: string): void {
    this.file = file;
    this.add(`lab ${process.argv.slice(2).join(' ')}`);
  }

  readonly add = (text: string): void => {
    this.unwritten += `${new Date().toISOString()} ${printable(redact(text))}\n`;
    if (!this.file) return;
    try {
      appendFileSync(this.file, this.unwritten, { mode: 0o600 });
      this.unwritten = '';
    } catch {
      // The step that is running reports a full disk, with a better message.
    }
  };
}
