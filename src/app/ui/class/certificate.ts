import { createPrivateKey, X509Certificate } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { isIP } from 'node:net';
import { badInput } from '../../../util/errors.js';
import { unlessMissing, writeAtomic } from '../../../util/files.js';
import { homeDir } from '../../../util/paths.js';
import { readText } from '../../../util/text-files.js';

/** In PEM. */
export interface Certificate {
  cert: string;
  key: string;
}

const MAX_BYTES = 64 * 1024;
const DAY_MS = 24 * 60 * 60_000;
const [VALID_DAYS, RENEW_DAYS] = [365, 7];

export async function readCertificate(certFile: string, keyFile: string): Promise<Certificate> {
  const cert = await readText(certFile, 'a certificate', MAX_BYTES);
  const key = await readText(keyFile, 'a private key', MAX_BYTES);
  const parsed = attempt(() => new X509Certificate(cert));
  if (!parsed)
    throw badInput(`${certFile} is not a certificate.`, 'It must be in PEM format, with a line BEGIN CERTIFICATE.');
  const privateKey = attempt(() => createPrivateKey(key));
  if (!privateKey)
    throw badInput(`${keyFile} is not a private key.`, 'It must be in PEM format, and have no passphrase.');
  if (!parsed.checkPrivateKey(privateKey)) throw badInput(`${keyFile} is not the key of the certificate ${certFile}.`);
  if (Date.parse(parsed.validTo) < Date.now())
    throw badInput(`The certificate ${certFile} expired on ${parsed.validTo}.`, 'Renew it.');
  return { cert, key };
}

export const ownCertificateFile = (): string => homeDir('class', 'certificate.pem');

/** It is kept, so that a browser that has accepted it does not ask again after a restart. */
export async function ownCertificate(host: string): Promise<Certificate> {
  const [certFile, keyFile] = [ownCertificateFile(), homeDir('class', 'certificate.key')];
  const [cert = '', key = ''] = await Promise.all(
    [certFile, keyFile].map((file) => unlessMissing(readFile(file, 'utf8'))),
  );
  if (attempt(() => isUsable({ cert, key }, host))) return { cert, key };

  const { generate } = await import('selfsigned');
  const made = await generate([{ name: 'commonName', value: 'lab class server' }], {
    keyType: 'ec',
    algorithm: 'sha256',
    // A student's clock may be slow.
    notBeforeDate: new Date(Date.now() - DAY_MS),
    notAfterDate: new Date(Date.now() + VALID_DAYS * DAY_MS),
    extensions: [
      { name: 'basicConstraints', cA: false },
      { name: 'keyUsage', digitalSignature: true },
      { name: 'extKeyUsage', serverAuth: true },
      { name: 'subjectAltName', altNames: [isIP(host) ? { type: 7, ip: host } : { type: 2, value: host }] },
    ],
  });
  await writeAtomic(keyFile, made.private, 0o600);
  await writeAtomic(certFile, made.cert);
  return { cert: made.cert, key: made.private };
}

export function fingerprintOf({ cert }: Certificate): string {
  return new X509Certificate(cert).fingerprint256;
}

function isUsable({ cert, key }: Certificate, host: string): boolean {
  const parsed = new X509Certificate(cert);
  const isForHost = (isIP(host) ? parsed.checkIP(host) : parsed.checkHost(host)) !== undefined;
  const lasts = Date.parse(parsed.validTo) > Date.now() + RENEW_DAYS * DAY_MS;
  return isForHost && lasts && parsed.checkPrivateKey(createPrivateKey(key));
}

function attempt<T>(parse: () => T): T | undefined {
  try {
    return parse();
  } catch {
    return undefined;
  }
}
