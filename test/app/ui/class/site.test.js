import { once } from 'node:events';
import { writeFile } from 'node:fs/promises';
import { get } from 'node:https';
import path from 'node:path';
import ava from 'ava';
import { generate } from 'selfsigned';
import { ownCertificate, readCertificate } from '../../../../dist/app/ui/class/certificate.js';
import { planSite } from '../../../../dist/app/ui/class/site.js';
import { classClient } from '../../../helpers/class-client.js';
import { useNewHome } from '../../../helpers/command.js';
import { stagedClass } from '../../../helpers/staged-class.js';

const test = ava.serial;

async function saved(home, files) {
  for (const [name, content] of Object.entries(files)) await writeFile(path.join(home, name), content);
  return Object.keys(files).map((name) => path.join(home, name));
}

test('every address but loopback gets TLS, with a certificate that is kept', async (t) => {
  useNewHome();
  t.like(await planSite({}, 'lab.example'), { listen: '127.0.0.1', port: 8080, tls: undefined });
  const site = await planSite({ listen: '192.0.2.10' }, '127.0.0.1');
  t.is(site.urlOn(site.port).href, 'https://192.0.2.10:8443/');
  t.is((await planSite({ listen: '192.0.2.10' }, '127.0.0.1')).fingerprint, site.fingerprint);
  const named = await planSite({ listen: '0.0.0.0' }, 'lab.example');
  t.is(named.urlOn(1).href, 'https://lab.example:1/');
  t.not(named.fingerprint, site.fingerprint);
  t.like(await planSite({ listen: '::', url: 'https://[2001:db8::1]:9443' }, '::1'), { port: 9443 });
});

test('a client that trusts the certificate gets the page and a terminal', async (t) => {
  const room = await stagedClass(t, ['One']);
  const { cert: ca, key } = await ownCertificate('127.0.0.1');
  // As Windows PowerShell saves it, and with both in one file.
  const [cert] = await saved(room.home, {
    both: Buffer.from(`\ufeff${ca}\n${key}`.replace(/\r?\n/g, '\r\n'), 'utf16le'),
  });
  await room.serve({ cert });
  t.is(room.url.protocol, 'https:');
  t.is((await once(get(room.url, { ca }), 'response'))[0].resume().statusCode, 200);
  const student = classClient(room.url, room.codes[0], 'seats/seat-01');
  await (await student.terminal('node=cp1', { ca, origin: room.url.origin })).shows('$');
});

test('a certificate that cannot work is refused, with the reason', async (t) => {
  const home = useNewHome();
  const [notBeforeDate, notAfterDate] = [new Date(1e12), new Date(1.1e12)];
  const [own, old] = [await ownCertificate('a'), await generate([], { keyType: 'ec', notBeforeDate, notAfterDate })];
  const [cert, key, oldCert, oldKey] = await saved(home, { a: own.cert, b: own.key, c: old.cert, d: old.private });
  await t.throwsAsync(readCertificate(key, key), { message: /is not a certificate/ });
  await t.throwsAsync(readCertificate(cert, cert), { message: /is not a private key/ });
  await t.throwsAsync(readCertificate(cert, oldKey), { message: /is not the key of the certificate/ });
  await t.throwsAsync(readCertificate(oldCert, oldKey), { message: /expired on Nov +9 .* 2004/ });
  await t.throwsAsync(readCertificate(`${cert}x`, key), { message: /no such file/ });
});

for (const [options, message] of [
  [{ listen: '0.0.0.0' }, /need the address of this server/],
  [{ listen: 'lab.example' }, /not an IP address/],
  [{ url: 'http://lab.example' }, /must start with https/],
  [{ url: 'lab.example:8443' }, /not the address of a page/],
  [{ url: 'https://lab.example/?a' }, /not the address of a page/],
  [{ key: 'key.pem' }, /needs --cert/],
]) {
  test(`${JSON.stringify(options)} is refused`, async (t) => {
    t.is((await t.throwsAsync(planSite(options, '127.0.0.1'), { message })).exitCode, 2);
  });
}
