import { existsSync } from 'node:fs';
import { importedLabFiles } from '../../artifacts/kit/imported.js';
import { type LabFile, readLabFile } from '../../config/labfile/index.js';
import { LAB_NAME } from '../../config/labfile/schema.js';
import { readShippedLab, shippedLabNames } from '../../config/labfile/shipped.js';
import { badInput, type LabError } from '../../util/errors.js';
import { listOf, nearest } from '../../util/text.js';
import { existingLabNames, labDir, labExists, readState, storedLabFile } from './state.js';

const looksLikePath = (wanted: string): boolean => /[./\\]/.test(wanted);

/** The labs that can be named without a path: the built-in labs, and those of an imported kit. */
export async function readyMadeNames(): Promise<string[]> {
  return [...new Set([...(await shippedLabNames()), ...(await importedLabFiles()).keys()])];
}

/** A kit's lab file has priority, because the cache has the files that it needs. */
export async function readyMadeLab(name: string): Promise<LabFile> {
  const imported = (await importedLabFiles()).get(name);
  return imported ? { ...(await readLabFile(imported)), label: name } : readShippedLab(name);
}

/** LAB is an existing lab, a built-in lab or a file, in that order. */
export async function findLabFile(wanted: string): Promise<LabFile> {
  if (labExists(wanted)) return storedLabFile(wanted, await readState(wanted));
  const shipped = await readyMadeNames();
  if (shipped.includes(wanted)) return readyMadeLab(wanted);
  if (looksLikePath(wanted)) return readLabFile(wanted);
  const file = [`${wanted}.yaml`, `${wanted}.yml`, wanted].find((candidate) => existsSync(candidate));
  if (file) return readLabFile(file);
  const meant = nearest(wanted, [...(await existingLabNames()), ...shipped]);
  throw badInput(
    `There is no lab or lab file named "${wanted}".`,
    meant ? `Did you mean ${meant}?` : 'To see all labs, run `lab list`.',
  );
}

export function foreignFolderError(name: string): LabError {
  return badInput(
    `${labDir(name)} is not a lab: lab did not create this folder.`,
    'lab does not change or delete it. Move the folder, or use another name for the lab.',
  );
}

/** The existing lab that a command is about. The name is optional if there is only one lab. */
export async function findExistingLab(wanted: string | undefined): Promise<string> {
  const names = await existingLabNames();
  if (wanted === undefined) {
    const [only, another] = names;
    if (only && !another) return only;
    if (!only) throw badInput('There is no lab yet.', 'To create one, run `lab up`.');
    throw badInput(`There are several labs: ${listOf(names)}.`, `Choose one, for example with --lab ${only}.`);
  }
  const name = looksLikePath(wanted) ? (await readLabFile(wanted)).name : wanted;
  if (names.includes(name)) return name;
  if (LAB_NAME.test(name) && existsSync(labDir(name))) throw foreignFolderError(name);
  throw badInput(
    `There is no lab named "${name}".`,
    names.length > 0 ? `Existing labs: ${listOf(names)}.` : 'To create one, run `lab up`.',
  );
}
