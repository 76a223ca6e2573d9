import path from 'node:path';
import { execa } from 'execa';
import { fillBundle } from '../../dist/artifacts/bundle/index.js';
import { searchPath } from '../../dist/util/programs.js';
import { silentProgress } from '../../dist/util/progress.js';
import { asRoot } from '../../dist/util/root.js';
import { offline, source } from './host.js';
import { planOf } from './plans.js';

export function testBundle(yaml = 'cni: vxlan') {
  return fillBundle(planOf(yaml, { source }), offline, silentProgress);
}

export async function bundled(program) {
  return path.join((await testBundle()).dir, 'bin', program);
}

export async function runAsRoot(command, options) {
  const [program, ...args] = await asRoot(['env', `PATH=${searchPath()}`, ...command], 'run a test');
  return execa(program, args, { reject: false, all: true, ...options });
}
