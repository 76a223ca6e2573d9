import path from 'node:path';
import * as z from 'zod';
import { LAB_NAME } from '../../config/labfile/schema.js';
import { SOURCE_NAMES } from '../../config/plan/plan.js';
import { PROVIDER_NAMES } from '../../config/providers.js';
import { badInput } from '../../util/errors.js';
import { namesIn } from '../../util/files.js';
import { ARCHITECTURES, type Computer } from '../../util/platform.js';
import { parseStored } from '../../util/stored.js';
import { readText } from '../../util/text-files.js';
import { RECORD } from '../cache/part.js';

export const KIT_VERSION = 1;
export const MANIFEST = 'kit.json';

const MAX_BYTES = 4 * 2 ** 20;
// A kit comes from someone else, and these names become paths. Windows reserves some names for devices.
const PLAIN_NAME = /^(?!(con|prn|aux|nul|com\d|lpt\d)(\.|$))\w([\w.+-]{0,200}[\w+-])?$/i;
const isPlain = (name: string): boolean => PLAIN_NAME.test(name);

const fileSchema = z.object({
  path: z.string().refine((file) => file.toLowerCase() !== RECORD && file.split('/').every(isPlain)),
  size: z.int().min(0),
  sha256: z.string().regex(/^[\da-f]{64}$/),
  /** FAT32 and Windows do not store the executable bit. */
  isProgram: z.boolean(),
});

const manifestSchema = z.object({
  version: z.literal(KIT_VERSION),
  source: z.enum(SOURCE_NAMES),
  labs: z.array(z.string().regex(LAB_NAME)),
  providers: z.array(z.enum(PROVIDER_NAMES)),
  architectures: z.array(z.enum(ARCHITECTURES)),
  /** A larger file is stored in pieces of this size. */
  pieceBytes: z.int().min(1),
  /** The key of the part that holds the teacher's own lab files. */
  ownLabs: z.string().refine(isPlain).optional(),
  /** Checksums of the page and the copy of lab, by name. They show whether someone has edited these. */
  written: z.record(z.string(), z.string()).optional(),
  parts: z.array(
    z.object({
      // The cache's own drafts and locks are in the same folder as its parts.
      key: z.string().refine((key) => isPlain(key) && !/\.(draft|lock|holder)$/i.test(key)),
      /** The kinds of computer that need it. */
      neededBy: z.array(z.string()),
      files: z.array(fileSchema).min(1),
    }),
  ),
});

export type KitManifest = z.infer<typeof manifestSchema>;
export type KitPart = KitManifest['parts'][number];
export type KitFile = KitPart['files'][number];

export interface Kit extends KitManifest {
  dir: string;
}

export function computerKind({ platform, arch }: Computer): string {
  return `${platform}-${arch}`;
}

export async function readKit(given: string): Promise<Kit> {
  const dir = path.basename(given) === MANIFEST ? path.dirname(given) : given;
  if (!(await namesIn(dir)).includes(MANIFEST)) {
    throw badInput(`${given} is not a kit: it has no ${MANIFEST}.`, 'To create a kit, run `lab bundle create`.');
  }
  const file = path.join(dir, MANIFEST);
  const text = await readText(file, MANIFEST, MAX_BYTES);
  const stored = parseStored(text, { version: KIT_VERSION, schema: manifestSchema });
  if (stored.status === 'ok') return { ...stored.value, dir };
  if (stored.status === 'newer') {
    throw badInput(
      `The kit ${dir} was made by a newer release of lab.`,
      "Use the copy of lab in the kit's own folder.",
    );
  }
  throw damaged(dir, stored.key ? `\`${stored.key}\` in ${MANIFEST} is not allowed` : `${MANIFEST} is incomplete`);
}

export function damaged(dir: string, what: string): Error {
  return badInput(`The kit ${dir} is damaged: ${what}.`, 'Nothing was imported. Copy the kit again from the original.');
}
