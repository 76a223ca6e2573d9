import { open } from 'node:fs/promises';
import path from 'node:path';
import { badInput } from '../../../util/errors.js';
import { rename, writeJson } from '../../../util/files.js';

const QCOW2_MAGIC = 0x514649fb;

/** A libvirt box is the disk as it is, and a note of its size. */
export async function wrapForLibvirt(image: string, contents: string): Promise<void> {
  const header = await firstBytes(image, 32);
  if (header.readUInt32BE(0) !== QCOW2_MAGIC) {
    throw badInput(
      "The lab's disk image is not in the qcow2 format, the only one that libvirt's boxes hold.",
      'Unpack it if it is an archive, or convert it with `qemu-img convert -O qcow2 FROM TO`.',
    );
  }
  const sizeGiB = Math.ceil(Number(header.readBigUInt64BE(24)) / 2 ** 30);
  await rename(image, path.join(contents, 'box.img'));
  await writeJson(path.join(contents, 'metadata.json'), {
    provider: 'libvirt',
    format: 'qcow2',
    virtual_size: sizeGiB,
  });
}

async function firstBytes(file: string, amount: number): Promise<Buffer> {
  const handle = await open(file);
  try {
    return (await handle.read(Buffer.alloc(amount), 0, amount, 0)).buffer;
  } finally {
    await handle.close();
  }
}
