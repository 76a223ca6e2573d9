import { existsSync } from 'node:fs';
import { constants, copyFile, readFile, realpath, stat } from 'node:fs/promises';
import path from 'node:path';
import { badInput, codeOf, hostLacks } from '../../util/errors.js';
import { sha256, unlessMissing, writeAtomic } from '../../util/files.js';
import { homeDir } from '../../util/paths.js';
import { listOf } from '../../util/text.js';
import { type ConsentFlags, consentFrom } from './consent.js';

export interface OutputFile {
  file: string;
  content: string | Buffer;
  mode?: number;
}

const WRITE_PROBLEMS: Record<string, string> = {
  ENOSPC: 'the disk is full',
  EDQUOT: 'the disk quota is used up',
  EROFS: 'the disk is read-only',
  EACCES: 'you do not have permission to write there',
  EPERM: 'you do not have permission, or another program has the file open',
  EBUSY: 'another program has the file open',
  ENOTDIR: 'a part of the path is a file, not a folder',
  EEXIST: 'a part of the path is a file, not a folder',
};

/**
 * Writes files at paths that the user chose. A file that lab wrote, and that nobody has edited, is replaced. For any
 * other file the user must agree, and a copy is kept. Nothing is written until the user has agreed to all.
 */
export async function writeOutputFiles(files: OutputFile[], args: ConsentFlags): Promise<void> {
  const usersFiles: string[] = [];
  for (const output of files) if (await belongsToUser(output)) usersFiles.push(output.file);
  await askAndKeepCopies(usersFiles, args);
  for (const { file, content, mode } of files) {
    await writingTo(file, () => writeAtomic(file, content, mode));
    // Without the record, the next run only asks a question. So ignore a failure.
    await writeAtomic(await recordOf(file), sha256(content)).catch(() => {});
  }
}

/** Call it before replacing files that the user made or edited. */
export async function askAndKeepCopies(files: string[], args: ConsentFlags): Promise<void> {
  if (files.length === 0) return;
  await consentFrom(args, 'force')(`This replaces ${listOf(files)}, which you made or edited.`);
  for (const file of files) await keepCopy(file);
}

/** Copies NAME.EXT to NAME.old.EXT, or NAME.old2.EXT and so on, and says where. */
async function keepCopy(file: string): Promise<void> {
  const { dir, name, ext } = path.parse(file);
  const copyNumber = (number: number): string => path.join(dir, `${name}.old${number > 1 ? number : ''}${ext}`);
  let number = 1;
  while (existsSync(copyNumber(number))) number++;
  const copy = copyNumber(number);
  await writingTo(copy, () => copyFile(file, copy, constants.COPYFILE_EXCL));
  process.stderr.write(`The old ${file} is kept as ${copy}.\n`);
}

/** Names the user's path in the error. The default advice is about lab's own folders. */
export async function writingTo<T>(file: string, write: () => Promise<T>): Promise<T> {
  try {
    return await write();
  } catch (error) {
    const problem = WRITE_PROBLEMS[codeOf(error) ?? ''];
    throw problem ? hostLacks(`Cannot write ${file}: ${problem}.`, 'Fix that, or choose another path.') : error;
  }
}

export async function belongsToUser({ file, content }: OutputFile): Promise<boolean> {
  const existing = await unlessMissing(stat(file));
  if (!existing) return false;
  if (!existing.isFile()) throw badInput(`Cannot write ${file}: it is a folder or a device.`, 'Name a file.');
  const lastWritten = await unlessMissing(readFile(await recordOf(file), 'utf8'));
  return ![sha256(content), lastWritten].includes(sha256(await readFile(file)));
}

/** Holds the checksum of what lab last wrote to that file. */
async function recordOf(file: string): Promise<string> {
  return homeDir('written', sha256(await realpath(file)));
}
