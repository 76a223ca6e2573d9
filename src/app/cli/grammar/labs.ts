import type { Argv } from 'yargs';
import {
  anyLab,
  type Command,
  command,
  existingLab,
  flag,
  forceOption,
  labArgument,
  newLab,
  required,
  text,
  yesOption,
} from './command.js';

const snapshotName = <T>(yargs: Argv<T>) => existingLab(yargs).positional('name', required());

export const LAB_COMMANDS: Command[] = [
  command({
    usage: 'up [lab]',
    summary: 'Boot or resume a lab, and check it',
    example: ['up flannel-3node', 'Three nodes joined by flannel'],
    options: (yargs) =>
      yesOption(
        newLab(labArgument(yargs)),
        'Do not ask before workers are deleted or a lost cluster is replaced',
      ).option('machines-only', flag('Stop once the machines answer SSH')),
    load: async () => (await import('../commands/up.js')).up,
  }),
  command({
    usage: 'check [lab]',
    summary: 'Prove with real traffic that the cluster works',
    example: ['check --json', 'The results, for a program'],
    options: existingLab,
    load: async () => (await import('../commands/check.js')).check,
  }),
  command({
    usage: 'status [lab]',
    summary: 'Show the nodes, their state and their ports',
    example: ['status', 'The only lab there is'],
    options: existingLab,
    load: async () => (await import('../commands/status.js')).status,
  }),
  command({
    usage: 'ssh <node>',
    summary: 'Open a shell on a node, or run a command there',
    example: ['ssh w1 ip -brief address', "w1's NICs"],
    options: (yargs) => existingLab(yargs).positional('node', required('cp1, w1, w2, ...')),
    load: async () => (await import('../commands/access.js')).ssh,
  }),
  command({
    usage: 'kubectl',
    summary: "Run the lab's kubectl with these arguments",
    example: ['kubectl get pods -A', 'Every pod'],
    options: existingLab,
    load: async () => (await import('../commands/access.js')).kubectl,
  }),
  command({
    usage: 'kubeconfig [lab]',
    summary: "Show the path of the lab's kubeconfig",
    example: ['kubeconfig', 'The value for the variable KUBECONFIG'],
    options: (yargs) => existingLab(yargs).option('print', flag('Show its content, with the admin key')),
    load: async () => (await import('../commands/access.js')).kubeconfig,
  }),
  {
    usage: 'snapshot',
    summary: 'Save all nodes at one moment, and go back to it',
    example: ['snapshot save healthy', 'Before you break something'],
    subcommands: [
      command({
        usage: 'save <name>',
        summary: 'Halt the nodes, save their disks and start them again',
        example: ['snapshot save healthy', 'Save the lab before you break it'],
        options: (yargs) => yesOption(snapshotName(yargs), 'Do not ask before replacing a snapshot of the same name'),
        load: async () => (await import('../commands/snapshot.js')).save,
      }),
      command({
        usage: 'restore <name>',
        summary: 'Restore a snapshot and start the lab',
        example: ['snapshot restore healthy', 'Undo all changes since the snapshot'],
        options: snapshotName,
        load: async () => (await import('../commands/snapshot.js')).restore,
      }),
      command({
        usage: 'delete <name>',
        summary: 'Delete a snapshot',
        example: ['snapshot delete healthy', 'Free its disk space'],
        options: snapshotName,
        load: async () => (await import('../commands/snapshot.js')).remove,
      }),
      command({
        usage: 'list',
        summary: "List the lab's snapshots",
        example: ['snapshot list', 'List them, oldest first'],
        options: existingLab,
        load: async () => (await import('../commands/snapshot.js')).list,
      }),
    ],
  },
  command({
    usage: 'halt [lab]',
    summary: 'Shut the nodes down and keep their disks',
    example: ['halt', '`lab up` starts them again'],
    options: existingLab,
    load: async () => (await import('../commands/stop.js')).halt,
  }),
  command({
    usage: 'destroy [lab]',
    summary: 'Remove a lab with its disks and snapshots',
    example: ['destroy vxlan-3node --yes', 'Without asking'],
    options: (yargs) => yesOption(existingLab(yargs)),
    load: async () => (await import('../commands/stop.js')).destroy,
  }),
  command({
    usage: 'list',
    summary: 'List the shipped and the existing labs',
    example: ['list', 'What `lab up` can be given'],
    load: async () => (await import('../commands/list.js')).list,
  }),
  command({
    usage: 'init <name>',
    summary: 'Write a commented lab file to start from',
    example: ['init my-lab', 'Writes my-lab.yaml'],
    options: (yargs) => yargs.positional('name', required()),
    load: async () => (await import('../commands/init.js')).init,
  }),
  command({
    usage: 'plan <lab>',
    summary: "Show a lab's addresses and every problem with them",
    example: ['plan my-lab.yaml', 'Boots nothing'],
    options: (yargs) =>
      forceOption(anyLab(yargs)).option('diagram', {
        type: 'string',
        describe: 'Also draw it, as NAME.svg or in this file',
      }),
    load: async () => (await import('../commands/plan.js')).plan,
  }),
  command({
    usage: 'render <lab>',
    summary: 'Write the Vagrantfile, cloud-init, kubeadm files and manifests',
    example: ['render flannel-3node --out flannel', 'To read, or to boot by hand'],
    options: (yargs) =>
      forceOption(anyLab(yargs)).option('out', { ...text('The folder to write to'), demandOption: true }),
    load: async () => (await import('../commands/render.js')).render,
  }),
  command({
    usage: 'doctor [lab]',
    summary: 'Check that this host has what `up` needs',
    example: ['doctor --provider virtualbox', 'Why VirtualBox is not picked'],
    options: anyLab,
    load: async () => (await import('../commands/doctor.js')).doctor,
  }),
];
