import { runInNewContext } from 'node:vm';
import { codeOf } from '../../util/errors.js';
import { finishByHand, followFile, kindOf } from './by-hand.js';
import type { Folder } from './folder.js';
import { type Gap, Project, TooLong } from './project.js';
import { boot, type Provisioned, provision } from './provision.js';
import { isVagrantfile, textOf } from './text.js';
import { readVagrantfile, type VagrantMachine } from './vagrant/vagrantfile.js';

const TIME_LIMIT_MS = 30_000;

/** What a project would build. */
export interface Reading {
  project: Project;
  machines: Provisioned[];
  /** What could not be followed. */
  gaps: Gap[];
}

/** Reads a project from its Vagrantfile, or one other file by itself. Undefined if the file is of no known kind. */
export function readProject(folder: Folder, file: string): Reading | undefined {
  const project = new Project(folder);
  const lines = folder.read(file) ?? [];
  const kind = /Vagrantfile/i.test(file) || isVagrantfile(textOf(lines)) ? 'Vagrantfile' : kindOf(file, lines);
  if (!kind) return undefined;
  const at = { file, line: 1 };
  let machines: Provisioned[] = [];
  const follow = (): void => {
    const declared = kind === 'Vagrantfile' ? readVagrantfile(project, file) : [loneMachine(file)];
    machines = declared.map((machine) => ({ machine, guest: boot(project, machine) }));
    const guests = machines.map(({ guest }) => guest);
    for (const one of machines) provision(one, guests);
    if (kind === 'Vagrantfile') finishByHand(project, guests);
    else {
      followFile(file, kind, guests, guests);
      project.gaps.push({ text: 'Only this file was read. Give the folder to check what is missing.', at });
    }
  };
  try {
    // Steps are counted, but only a timeout can stop one of the project's regular expressions.
    runInNewContext('follow()', { follow }, { timeout: TIME_LIMIT_MS });
  } catch (error) {
    const isTooMuch =
      error instanceof TooLong || error instanceof RangeError || codeOf(error) === 'ERR_SCRIPT_EXECUTION_TIMEOUT';
    if (!isTooMuch) throw error;
    project.gaps.push({ text: 'The project repeats or nests too much, so lab read only a part of it.', at });
  }
  return { project, machines, gaps: [...project.gaps, ...machines.flatMap(({ guest }) => guest.gaps)] };
}

function loneMachine(file: string): VagrantMachine {
  const lists = { networks: [], provisioners: [], syncedFolders: [], cloudInit: [] };
  return {
    name: 'the machine',
    at: { file, line: 1 },
    provider: '',
    settings: new Map(),
    managesHosts: false,
    ...lists,
  };
}
