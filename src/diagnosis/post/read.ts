import { createReadStream } from 'node:fs';
import type { Readable } from 'node:stream';
import { stripVTControlCharacters } from 'node:util';
import { badInput, LabError, whyUnreadable } from '../../util/errors.js';
import { decodeText } from '../../util/text-files.js';

export const LIMIT_MIB = 32;

/** The text of a file, or of standard input for "-". */
export async function readPaste(fileOrDash: string): Promise<string> {
  const isPiped = fileOrDash === '-';
  const name = isPiped ? 'Standard input' : fileOrDash;
  try {
    return await readText(isPiped ? process.stdin : createReadStream(fileOrDash, { highWaterMark: 2 ** 20 }), name);
  } catch (error) {
    if (error instanceof LabError) throw error;
    throw badInput(`Cannot read ${name}: ${whyUnreadable(error)}.`);
  }
}

/** Checks while it reads, because a pipe or a device has no size and may have no end. */
async function readText(stream: Readable, name: string): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of stream as AsyncIterable<Buffer>) {
    if (size === 0 && isBinary(chunk)) {
      throw badInput(
        `${name} is not text.`,
        'Save the post as UTF-8 text or as a web page. lab cannot read a screenshot or an archive.',
      );
    }
    size += chunk.length;
    if (size > LIMIT_MIB * 2 ** 20) {
      throw badInput(
        `${name} is larger than ${LIMIT_MIB} MiB.`,
        'Use only the part around the failure. `tail` prints the end of a log.',
      );
    }
    chunks.push(chunk);
  }
  return decodeText(Buffer.concat(chunks));
}

/** A terminal's log has a few stray control characters, and compressed data has one in ten. */
function isBinary(start: Buffer): boolean {
  const text = decodeText(start.subarray(0, 8192));
  // A power cut leaves one run of NUL bytes in a log, and binary data has many.
  const plain = stripVTControlCharacters(text).replace(/\0+/g, '\0');
  return text.startsWith('%PDF-') || (plain.match(/[^\P{Cc}\s\b]/gu)?.length ?? 0) > 2 + plain.length / 50;
}
