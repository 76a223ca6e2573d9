import { spawnSync } from 'node:child_process';
import { findProgram } from '../../dist/util/programs.js';

export const isRoot = process.getuid?.() === 0;

export const isWindows = process.platform === 'win32';

/** The reason to skip a test under `npm run test:wine`. On real Windows the test runs. */
export function wineLacks(what) {
  return process.env.UNDER_WINE ? `Wine lacks ${what}` : undefined;
}

export const source = process.env.LAB_SOURCE || (findProgram('micromamba') ? 'packages' : 'upstream');
export const offline = source === 'packages' || process.env.LAB_OFFLINE === '1';

/** Why no container can be booted here, if none can. */
export const noClusters = reasonAgainstClusters();

const { LAB_IMAGE_FLANNEL, LAB_IMAGE_FLANNEL_CNI_PLUGIN } = process.env;
export const flannelImages = { LAB_IMAGE_FLANNEL, LAB_IMAGE_FLANNEL_CNI_PLUGIN };
const hasFlannel = source === 'upstream' || Object.values(flannelImages).every(Boolean);
export const noFlannel = hasFlannel ? undefined : 'set LAB_IMAGE_FLANNEL and LAB_IMAGE_FLANNEL_CNI_PLUGIN';

export function lacking(program) {
  return findProgram(program) ? undefined : `${program} is not installed`;
}

/** The first reason that holds goes into the title of a skipped test. */
export function unless(test, ...reasons) {
  const reason = reasons.find(Boolean);
  return reason ? (title) => test.skip(`${title} (${reason})`, () => {}) : test;
}

function reasonAgainstClusters() {
  if (process.platform !== 'linux') return 'needs Linux';
  return isRoot || spawnSync('sudo', ['-n', 'true']).status === 0
    ? undefined
    : 'needs root, or sudo without a password';
}
