// Installs the programs that tests hand their output to, and fills the cache once, before tests run side by side.

import { examineHost } from '../../dist/actions/doctor.js';
import { fillBundle } from '../../dist/bundle/index.js';
import { ensureRootImage } from '../../dist/bundle/root-image.js';
import { Reporter } from '../../dist/cli/reporter.js';
import { installSystemPackages } from '../../dist/host/system-packages.js';
import { asLabError } from '../../dist/support/errors.js';
import { programCheck } from '../../dist/support/host-check.js';
import { findProgram } from '../../dist/support/programs.js';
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
};

if (!noClusters) {
  const plan = planOf('cni: vxlan', { provider: 'container', source });
  const validators = findProgram('apt-get') ? Object.entries(VALIDATORS).map((pair) => programCheck(...pair)) : [];
  try {
    await installSystemPackages([...(await examineHost(plan)), ...validators].flatMap(({ install }) => install ?? []));
    await fillBundle(plan, offline, new Reporter());
    await ensureRootImage(source, offline, new Reporter());
  } catch (error) {
    const { message, advice, exitCode } = asLabError(error);
    console.error([message, ...advice].join('\n  '));
    process.exit(exitCode);
  }
}
