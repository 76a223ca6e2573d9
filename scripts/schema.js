// Writes the lab file's JSON Schema from the schema that lab itself reads with. A test holds the file against it.
import { writeFile } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import { z } from 'zod';
import { labSchema } from '../dist/config/labfile/schema.js';

export const SCHEMA_FILE = new URL('../lab.schema.json', import.meta.url);

export function jsonSchema() {
  const schema = z.toJSONSchema(labSchema, {
    io: 'input',
    target: 'draft-7',
    // A pattern's flags do not carry over, so one for any letter case would refuse what lab accepts.
    override: ({ jsonSchema: part }) => delete part.pattern,
  });
  const version = { enum: [1, '1'] };
  return { title: 'A lab file', ...schema, properties: { ...schema.properties, version } };
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  await writeFile(SCHEMA_FILE, `${JSON.stringify(jsonSchema(), undefined, 2)}\n`);
}
