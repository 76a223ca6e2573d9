import { printable, table } from '../../../util/text.js';
import { listLabs } from '../../actions/status.js';
import { contextFrom } from '../context.js';
import type { Result } from '../result.js';

export async function list(): Promise<Result> {
  const labs = await listLabs(contextFrom());
  const rows = labs.map((lab) => [
    lab.name,
    lab.state,
    lab.provider ?? '',
    printable(lab.description).replace(/\s+/g, ' '),
  ]);
  return { json: { labs }, text: table([['LAB', 'STATE', 'PROVIDER', 'DESCRIPTION'], ...rows]) };
}
