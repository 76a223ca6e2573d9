import { existsSync } from 'node:fs';
import { type HostCheck, programCheck } from '../../../util/host-check.js';
import { findProgram } from '../../../util/programs.js';

const KEYRING = '/usr/share/keyrings/debian-archive-keyring.gpg';

export function packagesToolChecks(): HostCheck[] {
  if (process.platform !== 'linux') {
    const fix = 'Use --source upstream.';
    return [{ id: 'packages', status: 'fail', detail: 'the packages source needs a Linux host', fix }];
  }
  return [
    programCheck('mmdebstrap', 'mmdebstrap'),
    existsSync(KEYRING)
      ? { id: 'keyring', status: 'pass', detail: "Debian's archive keys are installed" }
      : {
          id: 'keyring',
          status: 'fail',
          detail: "Debian's archive keys are missing",
          install: ['debian-archive-keyring'],
        },
    {
      id: 'micromamba',
      status: 'pass',
      detail: findProgram('micromamba') ? 'micromamba is installed' : 'lab will download micromamba',
    },
  ];
}
