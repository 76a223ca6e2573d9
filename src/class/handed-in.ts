import { readdir, stat } from 'node:fs/promises';
import path from 'node:path';
import { readText } from '../labfile/decode.js';
import { badInput, messageOf } from '../support/errors.js';
import { parseJson, unlessMissing } from '../support/files.js';
import { RESULT_VERSION, resultSchema, type StudentResult } from './result.js';

const MOST_BYTES = 2 ** 20;
const MOST_DEPTH = 4;

export interface HandedIn {
  result: StudentResult;
  /** Where it came from. */
  file: string;
}

/** Every result in a folder and below it, whatever mail or a course site has renamed it to. No file stops the others. */
export async function readHandedIn(
  folder: string,
  isOwn: (file: string) => boolean,
): Promise<{ results: HandedIn[]; remarks: string[] }> {
  if (!(await unlessMissing(stat(folder)))?.isDirectory()) {
    throw badInput(`${folder} is not a folder.`, "Name the folder that holds the students' result files.");
  }
  const [results, remarks]: [HandedIn[], string[]] = [[], []];
  for (const found of (await filesBelow(folder, MOST_DEPTH)).filter((file) => !isOwn(file))) {
    const file = path.relative(folder, found);
    try {
      results.push({ file, result: await readResult(found) });
    } catch (error) {
      remarks.push(`${file} is left out: ${messageOf(error).replace(found, 'it')}`);
    }
  }
  return { results, remarks };
}

/** Links are not followed, and hidden files are a system's own. */
async function filesBelow(folder: string, depth: number): Promise<string[]> {
  const entries = (await readdir(folder, { withFileTypes: true })).filter(({ name }) => !/^(\.|__MACOSX$)/.test(name));
  const found = await Promise.all(
    entries.map((entry) => {
      const file = path.join(folder, entry.name);
      if (entry.isDirectory()) return depth > 0 ? filesBelow(file, depth - 1) : [];
      return entry.isFile() ? [file] : [];
    }),
  );
  return found.flat().sort();
}

async function readResult(file: string): Promise<StudentResult> {
  if (/\.zip$/i.test(file)) throw badInput('unpack it first.');
  const text = await readText(file, 'a result', MOST_BYTES);
  const stored = parseJson(text);
  const { data } = resultSchema.safeParse(stored);
  if (data) return data;
  if (!text.includes('lab-result')) throw badInput('it is not a result file.');
  const isNewer = Number((stored as { version?: unknown } | undefined)?.version) > RESULT_VERSION;
  throw badInput(isNewer ? 'it is from a newer release of lab.' : 'it is cut short, or has been edited.');
}
