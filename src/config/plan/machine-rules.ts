import { listOf } from '../../util/text.js';
import { isBoxFile } from '../boxes.js';
import { guestOf } from '../guests.js';
import { isUrl } from '../labfile/index.js';
import type { Problem } from '../labfile/problem.js';
import type { LabSpec } from '../labfile/schema.js';
import { type ProviderName, providersWhere, traitsOf } from '../providers.js';

/** The reasons why a provider cannot run this lab. */
export function providerProblems(spec: LabSpec, provider: ProviderName | undefined): Problem[] {
  if (!provider) return [];
  const { sharesKernel, bootsBoxes, passesIgnitionFile, unsupportedModes } = traitsOf({ provider });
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
      "Its nodes are containers. They use the host's kernel and a fixed system image.",
      providersWhere((traits) => traits.bootsBoxes || traits.passesIgnitionFile),
    );
  const usesBox = spec.box && (spec.box.name || isBoxFile(spec.box.url ?? ''));
  const whyNotMode = unsupportedModes[mode];
  return [
    sharesKernel && !guestOf(spec).usesApt && needsVms('os', guestOf(spec).label),
    sharesKernel && spec.box && needsVms('box', 'a box'),
    !sharesKernel &&
      !bootsBoxes &&
      usesBox &&
      unsupported(
        ['box'],
        'a Vagrant box',
        'It works without Vagrant, and boots only disk images in the qcow2 format.',
        providersWhere((traits) => traits.bootsBoxes),
      ),
    !sharesKernel &&
      !bootsBoxes &&
      !passesIgnitionFile &&
      guestOf(spec).usesIgnition &&
      unsupported(
        ['os'],
        guestOf(spec).label,
        'It cannot give a node an Ignition file.',
        providersWhere((traits) => traits.bootsBoxes || traits.passesIgnitionFile),
      ),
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
    const why = '`name` selects a box that Vagrant already has. `url` is a file to create a box from.';
    const fix = 'Set exactly one of them.';
    return [{ id: 'invalid-box', path: ['box'], message: '`box` needs a name or a url.', why, fix }];
  }
  if (!box.url || box.checksum) return [];
  const why = `Without one, lab cannot detect an incomplete or changed ${isUrl(box.url) ? 'download' : 'copy'}.`;
  const fix = 'Add `checksum: sha256:HEX`. Get the value from the publisher, or run `sha256sum`.';
  return [{ id: 'invalid-box', path: ['box', 'url'], message: 'the box has no checksum.', why, fix }];
}

export function portProblems({ ports }: LabSpec): Problem[] {
  return ports.flatMap(({ host }, index) => {
    if (host === undefined || ports.findIndex((other) => other.host === host) === index) return [];
    return {
      id: 'duplicate-port',
      path: ['ports', index, 'host'],
      message: `the host's port ${host} is forwarded twice.`,
      why: 'A host port can be forwarded to only one node port.',
      fix: 'Remove `host`, and lab chooses a free port.',
    };
  });
}
