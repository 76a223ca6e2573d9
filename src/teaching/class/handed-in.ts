import { readdir, stat } from 'node:fs/promises';
import path from 'node:path';
import { badInput, messageOf, whyUnreadable } from '../../util/errors.js';
import { unlessMissing } from '../../util/files.js';
import { parseStored } from '../../util/stored.js';
import { readText } from '../../util/text-files.js';
import { mapConcurrently } from '../../util/wait.js';
import { RESULT_VERSION, resultSchema, type StudentResult } from './result.js';

const MAX_BYTES = 2 ** 20;
const FILES_AT_ONCE = 16;
const SYSTEM_FILES = /^(\._.*|\.DS_Store|__MACOSX|Thumbs\.db|desktop\.ini)$/;

export interface HandedIn {
  result: StudentResult;
  /** Where it came from. */
  file: string;
}

/** Reads every result in a folder and its subfolders, with any file name. A bad file does not stop the others. */
export async function readHandedIn(
  folder: string,
  isIgnored: (file: string) => boolean,
): Promise<{ results: HandedIn[]; remarks: string[] }> {
  if (!(await unlessMissing(stat(folder)))?.isDirectory()) {
    throw badInput(`${folder} is not a folder.`, "Give the folder that contains the students' result files.");
  }
  const files = (await filesBelow(folder)).filter((file) => !isIgnored(file)).sort();
  const outcomes = await mapConcurrently(FILES_AT_ONCE, files, async (found): Promise<HandedIn | string> => {
    const file = path.relative(folder, found);
    try {
      return { file, result: await readResult(found) };
    } catch (error) {
      return `${file} is ignored: ${messageOf(error).replace(found, 'it')}`;
    }
  });
  return {
    results: outcomes.filter((outcome) => typeof outcome !== 'string'),
    remarks: outcomes.filter((outcome) => typeof outcome === 'string'),
  };
}

/** A folder that is hidden, linked or unreadable is returned like a file, so that it is listed as ignored. */
async function filesBelow(folder: string): Promise<string[]> {
  const entries = (await readdir(folder, { withFileTypes: true })).filter(({ name }) => !SYSTEM_FILES.test(name));
  const found = await Promise.all(
    entries.map((entry) => {
      const file = path.join(folder, entry.name);
      return entry.isDirectory() && !entry.name.startsWith('.') ? filesBelow(file).catch(() => [file]) : [file];
    }),
  );
  return found.flat();
}

async function readResult(file: string): Promise<StudentResult> {
  const kind = await stat(file).catch((error: unknown) => {
    throw badInput(`it is a broken link, or cannot be read (${whyUnreadable(error)}).`);
  });
  if (kind.isDirectory()) throw badInput('it is a folder that is hidden, a link, or not readable.');
  if (!kind.isFile()) throw badInput('it is not a regular file.');
  if (/\.zip$/i.test(file)) throw badInput('unpack it first.');
  const text = await readText(file, 'a result', MAX_BYTES);
  const { status, value } = parseStored(text, { version: RESULT_VERSION, schema: resultSchema });
  if (value) return value;
  if (!text.includes('lab-result')) throw badInput('it is not a result file.');
  throw badInput(status === 'newer' ? 'it is from a newer release of lab.' : 'it is incomplete, or has been edited.');
}
