import { badInput } from '../../util/errors.js';
import { listOf } from '../../util/text.js';
import { headingKey, ID_KINDS, type Kind, kindOf } from './headings.js';
import type { Table } from './roster-table.js';

/** Headings or column numbers, from the command line. */
export interface NamedColumns {
  idColumn?: string;
  nameColumn?: string;
  emailColumn?: string;
}

/** Indexes of columns. The first id that is filled in counts, and the parts of a name are joined. */
export type Columns = Record<'id' | 'name' | 'email', number[]>;

export function namedHeadings({ idColumn, nameColumn, emailColumn }: NamedColumns): string[] {
  return [idColumn, nameColumn, emailColumn].flatMap((word) => (word ? [word, ...word.split('+')] : []));
}

export function chooseColumns({ headings, rows }: Table, file: string, named: NamedColumns): Columns {
  const where = `${file}:${headings.line}`;
  const given = {
    id: findColumns(headings.cells, named.idColumn, where),
    name: findColumns(headings.cells, named.nameColumn, where),
    email: findColumns(headings.cells, named.emailColumn, where),
  };
  const taken = Object.values(given).flatMap((indexes) => indexes ?? []);
  // Course sites export an id column even if the school leaves it empty.
  const kinds = headings.cells.map((cell, index) =>
    !taken.includes(index) && rows.some(({ cells }) => cells[index]) ? kindOf(cell) : undefined,
  );
  const all = (kind: Kind): number[] => kinds.flatMap((one, index) => (one === kind ? [index] : []));
  const refuseAmbiguous = (indexes: number[], flag: string): void => {
    const [first = 0, ...others] = indexes;
    const other = others.find((index) => rows.some(({ cells }) => cells[index] !== cells[first]));
    if (other === undefined) return;
    throw badInput(
      `${where}: the columns ${first + 1} ("${headings.cells[first]}") and ${other + 1} ("${headings.cells[other]}") could both be the ${flag}.`,
      `Choose one, for example with --${flag}-column ${first + 1}.`,
    );
  };
  const namePart = (kind: Kind): number[] => {
    refuseAmbiguous(all(kind), 'name');
    return all(kind).slice(0, 1);
  };

  const chooseIds = (): number[] => {
    const ids = ID_KINDS.flatMap(all);
    const keyAt = (index = -1): string => headingKey(headings.cells[index] ?? '');
    refuseAmbiguous(
      ids.filter((index) => keyAt(index) === keyAt(ids[0])),
      'id',
    );
    return ids;
  };
  const chooseName = (): number[] => {
    const [first, last] = [namePart('given'), namePart('family')];
    if (first.length > 0 && last.length > 0) return [...first, ...last];
    if (all('fullName').length > 0) return namePart('fullName');
    // Next to a given name, "Name" or "Nom" is the family name. Next to a family name, "Nombre" is the given name.
    const parts = [...first, ...namePart('name'), ...last];
    return parts.length > 0 ? parts : namePart('displayName');
  };
  return {
    id: given.id ?? chooseIds(),
    name: given.name ?? chooseName(),
    email: given.email ?? all('email').slice(0, 1),
  };
}

function findColumns(headings: string[], wanted: string | undefined, where: string): number[] | undefined {
  if (wanted === undefined) return undefined;
  const matching = (word: string): number[] =>
    headings.flatMap((cell, index) =>
      (/^\d+$/.test(word) ? Number(word) === index + 1 : cell && headingKey(cell) === headingKey(word)) ? [index] : [],
    );
  return (matching(wanted).length > 0 ? [wanted] : wanted.split('+')).map((word) => {
    const [index, another] = matching(word);
    if (index !== undefined && another === undefined) return index;
    throw badInput(
      `${where}: there is ${index === undefined ? 'no' : 'more than one'} column "${word}".`,
      `Give its heading or its number: ${listOf(
        headings.map((cell, at) => `${at + 1} "${cell}"`),
        'or',
      )}.`,
    );
  });
}
