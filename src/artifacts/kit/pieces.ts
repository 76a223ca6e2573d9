import { createHash } from 'node:crypto';
import { createReadStream, createWriteStream } from 'node:fs';
import { lstat, mkdir } from 'node:fs/promises';
import path from 'node:path';
import { pipeline } from 'node:stream/promises';
import { LabError, messageOf } from '../../util/errors.js';
import { unlessMissing } from '../../util/files.js';
import { damaged, type Kit, type KitFile } from './manifest.js';

export const DATA = 'data';
/** FAT32 limits a file to 4 GiB, and some copy tools to 2 GiB. */
export const PIECE_BYTES = 2000 * 2 ** 20;

const CHUNK = { highWaterMark: 2 ** 20 };

interface Piece {
  /** From the kit's folder. Named by the checksum, so that what several labs share is stored once. */
  name: string;
  start: number;
  size: number;
}

function* piecesOf({ sha256, size }: KitFile, pieceBytes: number): Generator<Piece> {
  for (let start = 0; start < size; start += pieceBytes) {
    yield { name: `${DATA}/${sha256}.${start / pieceBytes}`, start, size: Math.min(pieceBytes, size - start) };
  }
}

export function isPiece(name: string): boolean {
  return /^[\da-f]{64}\.\d+$/.test(name);
}

/** Whether the kit has this file already, with the right checksum. */
export async function hasValidCopy(kit: Kit, file: KitFile): Promise<boolean> {
  try {
    await requirePieces(kit, file);
    for await (const _chunk of readFromKit(kit, file));
    return true;
  } catch (error) {
    if (error instanceof LabError) return false;
    throw error;
  }
}

export async function storeInKit({ dir, pieceBytes }: Kit, file: KitFile, original: string): Promise<void> {
  await mkdir(path.join(dir, DATA), { recursive: true });
  for (const { name, start, size } of piecesOf(file, pieceBytes)) {
    await pipeline(
      createReadStream(original, { ...CHUNK, start, end: start + size - 1 }),
      // Flushed, because the user may remove the USB stick as soon as the command ends.
      createWriteStream(path.join(dir, name), { flags: 'wx', flush: true }),
    );
  }
}

/** Finds a file that is missing or truncated, without reading it. */
export async function requirePieces({ dir, pieceBytes }: Kit, file: KitFile): Promise<void> {
  for (const { name, size } of piecesOf(file, pieceBytes)) {
    const found = await unlessMissing(lstat(path.join(dir, name)));
    if (!found?.isFile()) throw damaged(dir, `${name} (${file.path}) is missing`);
    if (found.size !== size) throw damaged(dir, `${name} (${file.path}) has ${found.size} bytes instead of ${size}`);
  }
}

/** A file's content. It ends in an error unless the checksum is right. */
export async function* readFromKit({ dir, pieceBytes }: Kit, file: KitFile): AsyncGenerator<Buffer> {
  const hash = createHash('sha256');
  for (const { name } of piecesOf(file, pieceBytes)) {
    const stream = createReadStream(path.join(dir, name), CHUNK);
    try {
      for await (const chunk of stream) {
        hash.update(chunk);
        yield chunk;
      }
    } catch (error) {
      throw stream.errored?.name === 'Error' ? damaged(dir, `${name} cannot be read (${messageOf(error)})`) : error;
    }
  }
  if (hash.digest('hex') !== file.sha256) {
    throw damaged(dir, `${DATA}/${file.sha256} (${file.path}) has the wrong checksum`);
  }
}
