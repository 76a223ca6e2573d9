import { listOf } from '../../util/text.js';
import { guestOf } from '../guests.js';
import { isUrl } from '../labfile/index.js';
import type { Problem } from '../labfile/problem.js';
import type { LabSpec } from '../labfile/schema.js';
import type { ProviderName } from '../providers.js';
import { providersWhere, traitsOf } from '../providers.js';

/** Why a provider cannot host a lab at all. Empty where it can. */
export function providerProblems(spec: LabSpec, provider: ProviderName | undefined): Problem[] {
  if (!provider) return [];
  const { sharesKernel, unsupportedModes } = traitsOf({ provider });
  const { mode } = spec.network;
  const unsupported = (path: string[], what: string, why: string, others: ProviderName[]): Problem => ({
    id: sharesKernel ? 'needs-vms' : 'needs-other-provider',
    path,
    message: `the ${provider} provider does not support ${what}.`,
    why,
    fix: `Remove the key, or use --provider ${listOf(others, 'or')}.`,
  });
  const needsVms = (key: string, what: string): Problem =>
    unsupported(
      [key],
      what,
      "Its nodes are containers on the host's kernel, with a system of their own.",
      providersWhere((traits) => !traits.sharesKernel),
    );
  const whyNotMode = unsupportedModes[mode];
  return [
    sharesKernel && !guestOf(spec).usesApt && needsVms('os', guestOf(spec).label),
    sharesKernel && spec.box && needsVms('box', 'a box'),
    whyNotMode && {
      ...unsupported(
        ['network', 'mode'],
        `\`${mode}\``,
        whyNotMode,
        providersWhere((traits) => !traits.unsupportedModes[mode]),
      ),
      suggestion: 'internal',
    },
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
