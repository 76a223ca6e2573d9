import { hostLacks } from './errors.js';

export type Architecture = 'amd64' | 'arm64';

/** Nodes run at native speed, so theirs is the host's. */
export function hostArchitecture(): Architecture {
  if (process.arch === 'x64') return 'amd64';
  if (process.arch === 'arm64') return 'arm64';
  throw hostLacks(`lab needs an amd64 or arm64 computer, and this one is ${process.arch}.`);
}
