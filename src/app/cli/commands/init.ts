import { open } from 'node:fs/promises';
import { pathToFileURL } from 'node:url';
import { LAB_NAME, LAB_NAME_RULE } from '../../../config/labfile/schema.js';
import { badInput, codeOf } from '../../../util/errors.js';
import { remove } from '../../../util/files.js';
import { packageFile } from '../../../util/paths.js';
import { renderTemplate } from '../../../util/template.js';
import { writingTo } from '../output-files.js';
import type { Result } from '../result.js';

export async function init(args: { name: string }): Promise<Result> {
  const name = args.name.replace(/\.ya?ml$/, '');
  if (!LAB_NAME.test(name)) throw badInput(`"${name}" is not a valid lab name.`, `A name is ${LAB_NAME_RULE}.`);
  const file = `${name}.yaml`;
  const text = renderTemplate('starter.yaml', { file, schema: pathToFileURL(packageFile('lab.schema.json')).href });
  await writingTo(file, () => createFile(file, text));
  return {
    json: { ok: true, file },
    text: `Wrote ${file}. Edit it, then run \`lab plan ${file}\` and \`lab up ${file}\`.`,
  };
}

/** Never replaces a file, and leaves none if it fails: an empty lab file is a valid one. */
async function createFile(file: string, text: string): Promise<void> {
  const handle = await open(file, 'wx').catch((error: unknown) => {
    throw codeOf(error) === 'EEXIST'
      ? badInput(`${file} already exists, and was not changed.`, 'Choose another name.')
      : error;
  });
  try {
    await handle.writeFile(text).finally(() => handle.close());
  } catch (error) {
    await remove(file);
    throw error;
  }
}
