import { type Document, isMap, isScalar, isSeq, parseAllDocuments } from 'yaml';
import { readPatch } from '../plan/patches.js';

/** Merges each patch into the document of its kind, and keeps the comments. */
export function patched(text: string, patches: string[]): string {
  const documents = parseAllDocuments(text, { version: '1.1' });
  for (const patch of patches.map(readPatch).filter((one) => 'kind' in one)) {
    const document = documents.find((one) => one.get('kind') === patch.kind);
    if (document) merge(document, [], patch.settings);
  }
  return documents.map((document) => document.toString({ lineWidth: 0 })).join('');
}

/** Merges blocks and appends to lists. A named item replaces the item with that name. null removes a key. */
function merge(document: Document, path: string[], value: unknown): void {
  const present = path.length > 0 ? document.getIn(path, true) : document.contents;
  if (value === null) {
    if (present !== undefined) document.deleteIn(path);
  } else if (Array.isArray(value) && isSeq(present)) {
    const names = value.map((item) => item?.name ?? item);
    const nameOf = (item: unknown): unknown => (isMap(item) ? item.get('name') : isScalar(item) && item.value);
    present.items = [
      ...present.items.filter((item) => !names.includes(nameOf(item))),
      ...value.map((item) => document.createNode(item)),
    ];
  } else if (typeof value === 'object' && !Array.isArray(value) && isMap(present)) {
    for (const [key, inner] of Object.entries(value)) merge(document, [...path, key], inner);
  } else {
    document.setIn(path, document.createNode(value));
  }
}
