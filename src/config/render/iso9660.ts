// Writes a CD image with files in one folder (ECMA-119, with Joliet names). No ISO tool is available on every host,
// and Windows has none.

const SECTOR = 2048;
const FIRST_DESCRIPTOR = 16;
const FIRST_TREE_SECTOR = 19;
const PATH_TABLES = 2;
// A record must not cross the end of a sector. This many fit with names of up to 30 characters.
const RECORDS_PER_SECTOR = 20;
// 2000-01-01, so that the same files give the same bytes.
const RECORDED_AT = [100, 1, 1, 0, 0, 0, 0];

interface Extent {
  sector: number;
  size: number;
}

/** One of the image's two views of the same files. It has two path tables and the folder. */
interface Tree {
  descriptorType: number;
  escapes: string;
  text(text: string): Buffer;
  fileName(name: string): string;
}

const TREES: Tree[] = [
  {
    descriptorType: 1,
    escapes: '',
    text: (text) => Buffer.from(text, 'ascii'),
    fileName: (name) => `${name.toUpperCase().replace(/\W/g, '_')}.;1`,
  },
  {
    descriptorType: 2,
    escapes: '%/E',
    text: (text) => Buffer.from(text, 'utf16le').swap16(),
    fileName: (name) => name,
  },
];

export interface IsoFile {
  name: string;
  size: number;
}

/** The start of an image, the offset at which each file's content belongs, and the size of the whole image. */
export interface IsoLayout<File> {
  header: Buffer;
  placed: (File & { offset: number })[];
  size: number;
}

export function isoImage(label: string, files: Record<string, string>): Buffer {
  const contents = Object.entries(files).map(([name, text]) => ({ name, text, size: Buffer.byteLength(text) }));
  const { header, placed, size } = isoLayout(label, contents);
  const image = Buffer.concat([header], size);
  for (const { text, offset } of placed) image.write(text, offset);
  return image;
}

export function isoLayout<File extends IsoFile>(label: string, files: File[]): IsoLayout<File> {
  const folderSectors = Math.max(1, Math.ceil(files.length / RECORDS_PER_SECTOR));
  const firstSectorOf = (tree: number): number => FIRST_TREE_SECTOR + tree * (PATH_TABLES + folderSectors);
  let sectors = firstSectorOf(TREES.length);
  const header = Buffer.alloc(sectors * SECTOR);
  const placed = files
    .toSorted((a, b) => (a.name < b.name ? -1 : 1))
    .map((file) => {
      const offset = sectors * SECTOR;
      sectors += Math.ceil(file.size / SECTOR);
      return { ...file, offset };
    });

  const put = (sector: number, ...parts: Buffer[]): number => Buffer.concat(parts).copy(header, sector * SECTOR);
  for (const [index, tree] of TREES.entries()) {
    const first = firstSectorOf(index);
    const root = { sector: first + PATH_TABLES, size: folderSectors * SECTOR };
    put(FIRST_DESCRIPTOR + index, volumeDescriptor(tree, label, sectors, root));
    put(first, pathTable(little(root.sector, 4), little(1, 2)));
    put(first + 1, pathTable(big(root.sector, 4), big(1, 2)));
    const records = placed.map(({ name, offset, size }) =>
      record(tree.text(tree.fileName(name)), offset / SECTOR, size),
    );
    for (let sector = 0; sector < folderSectors; sector++) {
      const folders = sector === 0 ? [folderRecord('self', root), folderRecord('parent', root)] : [];
      put(root.sector + sector, ...folders, ...records.splice(0, RECORDS_PER_SECTOR));
    }
  }
  put(FIRST_DESCRIPTOR + TREES.length, descriptorHeader(255));
  return { header, placed, size: sectors * SECTOR };
}

function volumeDescriptor(tree: Tree, label: string, sectors: number, root: Extent): Buffer {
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
    [140, little(root.sector - PATH_TABLES, 4)],
    [148, big(root.sector - PATH_TABLES + 1, 4)],
    [156, folderRecord('self', root)],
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

function folderRecord(which: 'self' | 'parent', { sector, size }: Extent): Buffer {
  return record(Buffer.of(which === 'self' ? 0 : 1), sector, size, true);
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
