// npm run test:wine [-- AVA_ARGS]  runs the unit tests with Node.js for Windows, under Wine
import { execa } from 'execa';
import { contextFrom } from '../../dist/app/cli/context.js';
import { installSystemPackages } from '../../dist/machines/host/system-packages.js';
import { findProgram } from '../../dist/util/programs.js';
import { checkout } from '../helpers/command.js';
import { NAMESPACES, WINE_ENV, wineRoot } from './root.js';

if (process.platform !== 'linux' || process.arch !== 'x64' || process.getuid() !== 0) {
  console.log('Skipped: the Wine tests need root on amd64 Linux, to make their own namespaces.');
  process.exit(0);
}
if (!findProgram('micromamba')) {
  console.error('The Wine tests need micromamba, to get Node.js for Windows: https://mamba.readthedocs.io');
  process.exit(3);
}

const PACKAGES = { mmdebstrap: 'mmdebstrap', ip: 'iproute2' };
await installSystemPackages(
  Object.entries(PACKAGES).flatMap(([program, name]) => (findProgram(program) ? [] : name)),
  contextFrom(),
);

// Every Windows process ends with this PID namespace, and none has a route out of the network one.
const ava = ['node', 'node_modules/ava/entrypoints/cli.mjs', ...process.argv.slice(2)];
const { exitCode } = await execa(
  'unshare',
  [...NAMESPACES, 'sh', `${import.meta.dirname}/inside.sh`, await wineRoot(), checkout, ...ava],
  { stdio: 'inherit', reject: false, extendEnv: false, env: { ...WINE_ENV, UNDER_WINE: '1' } },
);
process.exitCode = exitCode ?? 1;
