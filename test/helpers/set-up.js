// Installs the programs that tests hand their output to, and fills the cache once, before tests run side by side.

import { examineHost } from '../../dist/app/actions/host.js';
import { contextFrom } from '../../dist/app/cli/context.js';
import { fillBundle } from '../../dist/artifacts/bundle/index.js';
import { ensureRootImage } from '../../dist/artifacts/bundle/root-image.js';
import { installSystemPackages } from '../../dist/machines/host/system-packages.js';
import { asLabError } from '../../dist/util/errors.js';
import { programCheck } from '../../dist/util/host-check.js';
import { findProgram } from '../../dist/util/programs.js';
import { noClusters, offline, source } from './host.js';
import { planOf } from './plans.js';

const VALIDATORS = {
  vagrant: 'vagrant',
  'docker-registry': 'docker-registry',
  slirp4netns: 'slirp4netns',
  sudo: 'sudo',
  openssl: 'openssl',
  chromium: 'chromium',
  ssh: 'openssh-client',
  bsdtar: 'libarchive-tools',
};

if (!noClusters) {
  const plan = planOf('cni: vxlan', { provider: 'container', source });
  const validators = findProgram('apt-get') ? Object.entries(VALIDATORS).map((pair) => programCheck(...pair)) : [];
  const context = contextFrom();
  try {
    await installSystemPackages(
      [...(await examineHost(plan)), ...validators].flatMap(({ install }) => install ?? []),
      context,
    );
    await fillBundle(plan, offline, context.progress);
    await ensureRootImage(source, offline, context.progress);
  } catch (error) {
    const { message, advice, exitCode } = asLabError(error);
    console.error([message, ...advice].join('\n  '));
    process.exit(exitCode);
  }
}
