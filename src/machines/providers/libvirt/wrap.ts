import { createReadStream } from 'node:fs';
import path from 'node:path';
import { buffer } from 'node:stream/consumers';
import { badInput } from '../../../util/errors.js';
import { rename, writeJson } from '../../../util/files.js';

const QCOW2_MAGIC = 0x514649fb;
const HEADER_BYTES = 32;

/** A libvirt box contains the unchanged disk, and metadata with its size. */
export async function wrapForLibvirt(image: string, contents: string): Promise<void> {
  const header = Buffer.concat([await buffer(createReadStream(image, { end: HEADER_BYTES - 1 }))], HEADER_BYTES);
  if (header.readUInt32BE(0) !== QCOW2_MAGIC) {
    throw badInput(
      "The lab's disk image is not in the qcow2 format. A libvirt box supports only qcow2.",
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
