import tls, { type SecureContext } from 'node:tls';
import { setVariable } from '../../util/host-shell.js';

// Node has it from 22.15 and 23.10.
const { getCACertificates } = tls as { getCACertificates?(type: 'default' | 'system'): string[] };

/** Adds the system's certificates to Node's own, so that a proxy which the browser trusts works here too. */
export function trustedCertificates(): SecureContext | undefined {
  if (!getCACertificates) return undefined;
  return tls.createSecureContext({ ca: [...getCACertificates('default'), ...getCACertificates('system')] });
}

export function untrustedCertificateAdvice(
  platform: NodeJS.Platform = process.platform,
  readsSystemStore = Boolean(getCACertificates),
): string[] {
  const setting = setVariable(
    'NODE_EXTRA_CA_CERTS',
    platform === 'win32' ? 'C:\\path\\proxy.pem' : '/path/proxy.pem',
    platform,
  );
  const cause = 'A proxy, a virus scanner or a Wi-Fi sign-in page may be sending its own certificate.';
  const byFile = `the network's administrator for the certificate as a PEM file, and run ${setting}.`;
  if (readsSystemStore)
    return [cause, `This computer does not trust that certificate. Sign in with a browser, or ask ${byFile}`];
  return [
    cause,
    `If your browser works here, install Node 22.15 or newer. Node ${process.versions.node} ignores the system's certificates.`,
    `Or ask ${byFile}`,
  ];
}
