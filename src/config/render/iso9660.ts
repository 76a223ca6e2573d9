// Writes the smallest CD image that cloud-init reads: a few files in one folder (ECMA-119, with Joliet names). No
// ISO tool is available on every host, and Windows has none.

const SECTOR = 2048;
const FIRST_DESCRIPTOR = 16;
// 2000-01-01, so that the same files give the same bytes.
const RECORDED_AT = [100, 1, 1, 0, 0, 0, 0];

/** One of the image's two views of the same files. It takes three sectors: two path tables and the folder. */
interface Tree {
  descriptorType: number;
  firstSector: number;
  escapes: string;
  text(text: string): Buffer;
  fileName(name: string): string;
}

const TREES: Tree[] = [
  {
    descriptorType: 1,
    firstSector: 19,
    escapes: '',
    text: (text) => Buffer.from(text, 'ascii'),
    fileName: (name) => `${name.toUpperCase().replace(/\W/g, '_')}.;1`,
  },
  {
    descriptorType: 2,
    firstSector: 22,
    escapes: '%/E',
    text: (text) => Buffer.from(text, 'utf16le').swap16(),
    fileName: (name) => name,
  },
];
const FIRST_FILE_SECTOR = 25;

export function isoImage(label: string, files: Record<string, string>): Buffer {
  let sectors = FIRST_FILE_SECTOR;
  const placed = Object.entries(files)
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([name, text]) => {
      const file = { name, content: Buffer.from(text), sector: sectors };
      sectors += Math.ceil(file.content.length / SECTOR);
      return file;
    });

  const image = Buffer.alloc(sectors * SECTOR);
  const put = (sector: number, ...parts: Buffer[]): number => Buffer.concat(parts).copy(image, sector * SECTOR);
  for (const { sector, content } of placed) put(sector, content);
  for (const [index, tree] of TREES.entries()) {
    const root = tree.firstSector + 2;
    const entries = placed.map((file) => record(tree.text(tree.fileName(file.name)), file.sector, file.content.length));
    put(FIRST_DESCRIPTOR + index, volumeDescriptor(tree, label, sectors));
    put(tree.firstSector, pathTable(little(root, 4), little(1, 2)));
    put(tree.firstSector + 1, pathTable(big(root, 4), big(1, 2)));
    put(root, folderRecord('self', root), folderRecord('parent', root), ...entries);
  }
  put(FIRST_DESCRIPTOR + TREES.length, descriptorHeader(255));
  return image;
}

function volumeDescriptor(tree: Tree, label: string, sectors: number): Buffer {
  const padded = (text: string, bytes: number): Buffer => tree.text(text.padEnd(bytes)).subarray(0, bytes);
  const noDate = Buffer.from('0000000000000000\0');
  const fields: [offset: number, value: Buffer][] = [
    [0, descriptorHeader(tree.descriptorType)],
    [8, padded('', 32)],
    [40, padded(label, 32)],
    [80, both(sectors, 4)],
    [88, Buffer.from(tree.escapes)],
    // The only volume of its set, then the sizes of a sector and of the path table.
    [120, Buffer.concat([both(1, 2), both(1, 2), both(SECTOR, 2), both(10, 4)])],
    [140, little(tree.firstSector, 4)],
    [148, big(tree.firstSector + 1, 4)],
    [156, folderRecord('self', tree.firstSector + 2)],
    [190, padded('', 622)],
    [813, Buffer.concat([noDate, noDate, noDate, noDate, Buffer.of(1)])],
  ];
  const descriptor = Buffer.alloc(SECTOR);
  for (const [offset, value] of fields) value.copy(descriptor, offset);
  return descriptor;
}

function descriptorHeader(type: number): Buffer {
  return Buffer.of(type, ...Buffer.from('CD001'), 1);
}

function pathTable(rootSector: Buffer, parentNumber: Buffer): Buffer {
  return Buffer.of(1, 0, ...rootSector, ...parentNumber, 0, 0);
}

function folderRecord(which: 'self' | 'parent', sector: number): Buffer {
  return record(Buffer.of(which === 'self' ? 0 : 1), sector, SECTOR, true);
}

function record(name: Buffer, sector: number, size: number, isFolder = false): Buffer {
  const body = [...both(sector, 4), ...both(size, 4), ...RECORDED_AT, isFolder ? 2 : 0, 0, 0, ...both(1, 2)];
  const evenName = name.length % 2 === 0 ? [...name, 0] : [...name];
  return Buffer.of(33 + evenName.length, 0, ...body, name.length, ...evenName);
}

function little(value: number, bytes: number): Buffer {
  const buffer = Buffer.alloc(bytes);
  buffer.writeUIntLE(value, 0, bytes);
  return buffer;
}

function big(value: number, bytes: number): Buffer {
  return little(value, bytes).reverse();
}

function both(value: number, bytes: number): Buffer {
  return Buffer.concat([little(value, bytes), big(value, bytes)]);
}
