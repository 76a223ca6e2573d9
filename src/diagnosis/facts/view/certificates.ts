import { X509Certificate } from 'node:crypto';
import { ADMIN_CONF } from '../../../config/node-paths.js';
import { KUBELET_CONF, type Machine } from './machine.js';

export const CA_FILE = '/etc/kubernetes/pki/ca.crt';
export const API_CERTIFICATE = '/etc/kubernetes/pki/apiserver.crt';

export function userKubeconfig(machine: Machine): string {
  return `${machine.read('home')}/.kube/config`;
}

export function kubeconfigsOn(machine: Machine): string[] {
  return [KUBELET_CONF, ADMIN_CONF, userKubeconfig(machine)].filter((file) => machine.has(file));
}

export function certificateIn(machine: Machine, file: string): X509Certificate | undefined {
  return parseCertificate(machine.read(file));
}

export function embeddedCertificate(
  machine: Machine,
  kubeconfig: string,
  key: 'certificate-authority-data' | 'client-certificate-data',
): X509Certificate | undefined {
  return parseCertificate(Buffer.from(machine.find(kubeconfig, new RegExp(`${key}: *(\\S+)`)) ?? '', 'base64'));
}

/** Those that the machine serves or logs in with, by file. */
export function certificatesOn(machine: Machine): { file: string; certificate: X509Certificate }[] {
  const files = Object.keys(machine.facts.readings).filter((name) => /\.(crt|pem)$/.test(name));
  return [
    ...files.map((file) => [file, certificateIn(machine, file)] as const),
    ...kubeconfigsOn(machine).map(
      (file) => [file, embeddedCertificate(machine, file, 'client-certificate-data')] as const,
    ),
  ].flatMap(([file, certificate]) => (certificate ? [{ file, certificate }] : []));
}

function parseCertificate(pem: string | Buffer): X509Certificate | undefined {
  try {
    return new X509Certificate(pem);
  } catch {
    return undefined;
  }
}
