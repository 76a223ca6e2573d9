import { once } from 'node:events';
import { createReadStream, statSync } from 'node:fs';
import { createServer } from 'node:http';
import { pipeline } from 'node:stream';
import { hashFile } from '../../../dist/util/files.js';

const FOLDER = '/images/cloud/trixie/latest';
const IMAGE = 'debian-13-generic-amd64.qcow2';

/** Serves the rig's disk on loopback where Debian has its cloud image. Returns the value for LAB_MIRRORS. */
export async function startVendorSite(disk) {
  const list = `${'0'.repeat(128)}  debian-13-generic-arm64.qcow2\n${await hashFile(disk, 'sha512')}  ${IMAGE}\n`;
  const server = createServer(({ url }, response) => {
    if (url === `${FOLDER}/SHA512SUMS`) return response.end(list);
    if (url !== `${FOLDER}/${IMAGE}`) return response.writeHead(404).end();
    response.setHeader('content-length', statSync(disk).size);
    pipeline(createReadStream(disk), response, () => {});
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  return `cloud.debian.org=http://127.0.0.1:${server.address().port}`;
}
