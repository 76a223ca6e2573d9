import { ExitCode, hostLacks, LabError } from '../../../util/errors.js';
import { hostCommand } from '../../../util/host-shell.js';
import { lastLines, printable } from '../../../util/text.js';
import type { HostCheck } from '../provider.js';
import type { HostSystem, ToolOutput } from './host.js';

export interface KnownError {
  id: string;
  /** Looked for in what the tool printed, which for Vagrant includes the error's class. */
  sign: RegExp;
  cause: string;
  fix: string;
}

/** A tool failed. `id` names the cause, where it is a known one. */
export class ToolError extends LabError {
  readonly id: string | undefined;

  constructor(command: string[], output: string, known: KnownError[]) {
    const match = known.find(({ sign }) => sign.test(output));
    const lines = lastLines(printable(output), 200).filter((line) => !/^(\d+%\.*)+$|^\s+from .*:\d+:in /.test(line));
    const failed = `This command failed: ${hostCommand(command)}`;
    if (match) {
      const telling = lines.filter((line) => match.sign.test(line)).slice(0, 2);
      super(ExitCode.hostLacks, match.cause, [match.fix, failed, ...telling]);
    } else {
      super(ExitCode.failed, failed, lines.slice(-10));
    }
    this.id = match?.id;
  }
}

/** Runs a hypervisor's own tool, and returns what it printed. */
export async function runTool(host: HostSystem, command: string[], known: KnownError[]): Promise<string> {
  // Known errors and states are recognised by their English words.
  const ran = await host.run(command, { env: { LANGUAGE: 'en' } });
  if (!ran) throw hostLacks(`${command[0]} is not installed.`, '`lab doctor` says what this provider needs.');
  if (!ran.ok) throw new ToolError(command, `${ran.stdout}\n${ran.stderr}`, known);
  return ran.stdout;
}

/** The check of a tool that is installed, and fails. */
export function brokenTool(
  id: string,
  command: string[],
  { stdout, stderr }: ToolOutput,
  known: KnownError[],
): HostCheck {
  const error = new ToolError(command, `${stdout}\n${stderr}`, known);
  if (error.id) return { id, status: 'fail', detail: error.message, fix: error.advice[0] };
  const detail = `\`${hostCommand(command)}\` failed: ${error.advice.join(' ') || 'it printed nothing'}`;
  return { id, status: 'fail', detail, fix: 'Fix that error, or install the program again.' };
}

/** For `catch`: lets one expected complaint of a tool pass, and no other failure. */
export function ignoring(complaint: RegExp): (error: unknown) => void {
  return (error) => {
    if (!(error instanceof ToolError && complaint.test(error.advice.join('\n')))) throw error;
  };
}

export const VAGRANT_ERRORS: KnownError[] = [
  {
    id: 'disk-full',
    sign: /No space left on device|VERR_DISK_FULL/,
    cause: 'The disk is full.',
    fix: 'Free some space, and run the command again.',
  },
  {
    id: 'hung-boot',
    sign: /VMBootTimeout|VMBootBadState|Fog::Errors::TimeoutError/,
    cause: 'The machine hung while it booted.',
    fix: 'Close other programs and run `lab up` again. On Windows, `lab doctor` tells whether Hyper-V is the reason.',
  },
  {
    id: 'machine-locked',
    sign: /MachineActionLockedError|MachineLocked|EnvironmentLockedError/,
    cause: 'Another Vagrant is working on this machine.',
    fix: 'Let it finish, or end it, and run the command again.',
  },
  {
    id: 'port-taken',
    sign: /ForwardPortCollision/,
    cause: 'Another program listens on a port that the lab forwards.',
    fix: 'End that program, or choose another `host` under `ports` in the lab file.',
  },
  {
    id: 'machine-forgotten',
    sign: /VMNameExists|DomainNameExists/,
    cause: "The machine exists, but Vagrant's record of it (the lab's .vagrant folder) is gone.",
    fix: 'Run `lab destroy`, which finds the machines by name, and then `lab up`.',
  },
  {
    id: 'broken-box',
    sign: /BoxUnpackageFailure|BoxMetadataFileNotFound|BoxMetadataCorrupted|BoxMetadataMissingRequiredFields/,
    cause: 'The file is not a Vagrant box.',
    fix: 'Only the name of a box may end in .box. Give a disk image another ending, such as .qcow2.',
  },
  {
    id: 'box-for-other-provider',
    sign: /BoxProviderDoesntMatch/,
    cause: 'The box was made for another provider.',
    fix: "Name the publisher's box for this provider, or a disk image, which suits all.",
  },
  {
    id: 'broken-plugin',
    sign: /PluginInitError|PluginLoadError|failed to initialize/i,
    cause: "One of Vagrant's plugins does not fit this Vagrant, as happens after an upgrade.",
    fix: 'Run `vagrant plugin expunge --reinstall`.',
  },
  {
    id: 'non-ascii-home',
    sign: /Encoding::(Compatibility|UndefinedConversion)Error|incompatible character encodings/,
    cause: 'Vagrant trips over a letter outside ASCII in a path, usually the name of the user.',
    fix: 'Set VAGRANT_HOME, LAB_HOME and LAB_CACHE to folders with ASCII names, such as C:\\lab\\home.',
  },
];
