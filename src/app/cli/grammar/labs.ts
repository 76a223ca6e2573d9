import type { Argv } from 'yargs';
import {
  anyLab,
  type Command,
  existingLab,
  flag,
  forceOption,
  labArgument,
  newLab,
  text,
  yesOption,
} from './command.js';

const snapshotName = (yargs: Argv): Argv => existingLab(yargs).positional('name', { type: 'string' });

const snapshotCommand = (action: 'save' | 'restore' | 'remove', usage: string, summary: string): Command => ({
  usage: `${usage} <name>`,
  summary,
  example: [`snapshot ${usage} healthy`, summary],
  options: snapshotName,
  load: async () => (await import('../commands/snapshot.js'))[action],
});

export const LAB_COMMANDS: Command[] = [
  {
    usage: 'up [lab]',
    summary: 'Boot or resume a lab, and check it',
    example: ['up flannel-3node', 'Three nodes joined by flannel'],
    options: (yargs) =>
      yesOption(
        newLab(labArgument(yargs)),
        'Do not ask before workers are deleted or a lost cluster is replaced',
      ).option('machines-only', flag('Stop once the machines answer SSH')),
    load: async () => (await import('../commands/up.js')).up,
  },
  {
    usage: 'check [lab]',
    summary: 'Prove with real traffic that the cluster works',
    example: ['check --json', 'The results, for a program'],
    options: existingLab,
    load: async () => (await import('../commands/check.js')).check,
  },
  {
    usage: 'status [lab]',
    summary: 'Show the nodes, their state and their ports',
    example: ['status', 'The only lab there is'],
    options: existingLab,
    load: async () => (await import('../commands/status.js')).status,
  },
  {
    usage: 'ssh <node>',
    summary: 'Open a shell on a node, or run a command there',
    example: ['ssh w1 ip -brief address', "w1's NICs"],
    options: (yargs) => existingLab(yargs).positional('node', { type: 'string', describe: 'cp1, w1, w2, ...' }),
    load: async () => (await import('../commands/access.js')).ssh,
  },
  {
    usage: 'kubectl',
    summary: "Run the lab's kubectl with these arguments",
    example: ['kubectl get pods -A', 'Every pod'],
    options: existingLab,
    load: async () => (await import('../commands/access.js')).kubectl,
  },
  {
    usage: 'kubeconfig [lab]',
    summary: "Show the path of the lab's kubeconfig",
    example: ['kubeconfig', 'The value for the variable KUBECONFIG'],
    options: (yargs) => existingLab(yargs).option('print', flag('Show its content, with the admin key')),
    load: async () => (await import('../commands/access.js')).kubeconfig,
  },
  {
    usage: 'snapshot',
    summary: 'Save all nodes at one moment, and go back to it',
    example: ['snapshot save healthy', 'Before you break something'],
    subcommands: [
      {
        ...snapshotCommand('save', 'save', 'Halt the nodes, save their disks and start them again'),
        options: (yargs) => yesOption(snapshotName(yargs), 'Do not ask before a snapshot of the same name is replaced'),
      },
      snapshotCommand('restore', 'restore', 'Go back to a snapshot and start the lab'),
      snapshotCommand('remove', 'delete', 'Delete a snapshot'),
      {
        usage: 'list',
        summary: "List the lab's snapshots",
        example: ['snapshot list', 'Oldest first'],
        options: existingLab,
        load: async () => (await import('../commands/snapshot.js')).list,
      },
    ],
  },
  {
    usage: 'halt [lab]',
    summary: 'Shut the nodes down and keep their disks',
    example: ['halt', '`lab up` starts them again'],
    options: existingLab,
    load: async () => (await import('../commands/stop.js')).halt,
  },
  {
    usage: 'destroy [lab]',
    summary: 'Remove a lab with its disks and snapshots',
    example: ['destroy vxlan-3node --yes', 'Without asking'],
    options: (yargs) => yesOption(existingLab(yargs)),
    load: async () => (await import('../commands/stop.js')).destroy,
  },
  {
    usage: 'list',
    summary: 'List the shipped and the existing labs',
    example: ['list', 'What `lab up` can be given'],
    load: async () => (await import('../commands/list.js')).list,
  },
  {
    usage: 'init <name>',
    summary: 'Write a commented lab file to start from',
    example: ['init my-lab', 'Writes my-lab.yaml'],
    options: (yargs) => yargs.positional('name', { type: 'string' }),
    load: async () => (await import('../commands/init.js')).init,
  },
  {
    usage: 'plan <lab>',
    summary: "Show a lab's addresses and every problem with them",
    example: ['plan my-lab.yaml', 'Boots nothing'],
    options: (yargs) =>
      forceOption(anyLab(yargs)).option('diagram', {
        type: 'string',
        describe: 'Also draw it, as NAME.svg or in this file',
      }),
    load: async () => (await import('../commands/plan.js')).plan,
  },
  {
    usage: 'render <lab>',
    summary: 'Write the Vagrantfile, cloud-init, kubeadm files and manifests',
    example: ['render flannel-3node --out flannel', 'To read, or to boot by hand'],
    options: (yargs) =>
      forceOption(anyLab(yargs)).option('out', { ...text('The folder to write to'), demandOption: true }),
    load: async () => (await import('../commands/render.js')).render,
  },
  {
    usage: 'doctor [lab]',
    summary: 'Check that this host has what `up` needs',
    example: ['doctor --provider virtualbox', 'Why VirtualBox is not picked'],
    options: anyLab,
    load: async () => (await import('../commands/doctor.js')).doctor,
  },
];
