import { isUrl } from '../labfile/index.js';
import type { Problem } from '../labfile/problem.js';
import type { LabSpec } from '../labfile/schema.js';
import type { ProviderName } from './plan.js';

/** Why a provider cannot host a lab at all. Empty where it can. */
export function providerProblems(spec: LabSpec, provider: ProviderName | undefined): Problem[] {
  if (provider !== 'container') return [];
  const needsVms = (path: string[], what: string, why: string): Problem => ({
    id: 'needs-vms',
    path,
    message: `the container provider cannot ${what}.`,
    why,
    fix: 'Leave the key out, or use --provider virtualbox or --provider libvirt.',
  });
  const sharedKernel = "Its nodes are containers on the host's kernel, with a root of their own.";
  return [
    spec.os === 'flatcar' && needsVms(['os'], 'boot Flatcar', sharedKernel),
    spec.box && needsVms(['box'], 'boot a box', sharedKernel),
    spec.network.mode === 'host-only' &&
      needsVms(['network', 'mode'], 'make a host-only network', "It keeps every lab off the host's networks."),
  ].filter((problem) => typeof problem === 'object');
}

export function boxProblems({ box }: LabSpec): Problem[] {
  if (!box) return [];
  if (Boolean(box.name) === Boolean(box.url)) {
    const why = '`name` picks a box that Vagrant already has, and `url` a file to make one from.';
    return [{ id: 'invalid-box', path: ['box'], message: '`box` needs a name or a url.', why, fix: 'Give just one.' }];
  }
  if (!box.url || box.checksum) return [];
  return [
    {
      id: 'invalid-box',
      path: ['box', 'url'],
      message: 'the box has no checksum.',
      why: `A ${isUrl(box.url) ? 'download' : 'copy'} that was cut or changed would be booted unnoticed.`,
      fix: 'Add `checksum: sha256:HEX`, from its publisher or from `sha256sum`.',
    },
  ];
}

export function portProblems({ ports }: LabSpec): Problem[] {
  return ports.flatMap(({ host }, index) => {
    if (host === undefined || ports.findIndex((other) => other.host === host) === index) return [];
    return [
      {
        id: 'duplicate-port',
        path: ['ports', index, 'host'],
        message: `the host's port ${host} is forwarded twice.`,
        why: 'A port leads to one place.',
        fix: 'Leave `host` out, and a free port is picked.',
      },
    ];
  });
}
