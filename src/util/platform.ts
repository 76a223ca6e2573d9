import { hostLacks } from './errors.js';

export const ARCHITECTURES = ['amd64', 'arm64'] as const;
export type Architecture = (typeof ARCHITECTURES)[number];

/** Nodes have the host's architecture, so that they run at native speed. */
export function hostArchitecture(): Architecture {
  if (process.arch === 'x64') return 'amd64';
  if (process.arch === 'arm64') return 'arm64';
  throw hostLacks(`lab needs an amd64 or arm64 computer, and this one is ${process.arch}.`);
}

/** The computer that a bundle is for, such as the computer of a student who uses a kit. */
export interface Computer {
  platform: NodeJS.Platform;
  arch: Architecture;
}

export function thisComputer(): Computer {
  return { platform: process.platform, arch: hostArchitecture() };
}
