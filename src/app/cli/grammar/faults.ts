import type { Argv } from 'yargs';
import {
  type Command,
  command,
  existingLab,
  flag,
  forceOption,
  list,
  newLab,
  required,
  text,
  yesOption,
} from './command.js';

const YES = 'Do not ask before the cluster is reset, which a few scenarios need';
const mayRebuild = <T>(yargs: Argv<T>) => yesOption(existingLab(yargs), YES);

const onExercise = (name: 'hint' | 'grade' | 'fix', summary: string, effect: string): Command => ({
  usage: `${name} [lab]`,
  summary,
  example: [name, effect],
  options: name === 'fix' ? mayRebuild : existingLab,
  load: async () => (await import('../commands/exercise.js'))[name],
});

export const FAULT_COMMANDS: Command[] = [
  {
    usage: 'scenarios [lab]',
    summary: 'List the faults that can be made on purpose',
    example: ['scenarios', 'With those that the lab cannot host, and why'],
    options: existingLab,
    load: async () => (await import('../commands/scenarios.js')).scenarios,
  },
  {
    usage: 'break <scenario>',
    summary: 'Make a fault in a running lab',
    example: ['break coredns-loop', 'Returns once the symptom shows'],
    options: (yargs) =>
      mayRebuild(yargs)
        .positional('scenario', required('Its id, or its folder'))
        .option('node', text('The worker to break, where the fault is on one')),
    load: async () => (await import('../commands/exercise.js')).breakIt,
  },
  onExercise('hint', 'Give the next of three hints', 'After `lab break`'),
  onExercise('grade', 'Judge a repair by what the cluster does', 'May reboot a node, to see that the repair lasts'),
  onExercise('fix', 'Make the reference repair', 'And tell what the mechanism was'),
  command({
    usage: 'diagnose [lab]',
    summary: 'Name the cause of a failure from evidence, in a lab or any kubeadm cluster',
    example: ['diagnose --vagrant ./my-cluster', 'A cluster that lab did not make; nothing is changed'],
    options: (yargs) =>
      forceOption(existingLab(yargs))
        .option('kubeconfig', text("Another cluster's kubeconfig"))
        .option('ssh-config', text('An OpenSSH configuration whose hosts are its nodes'))
        .option('vagrant', { ...text('A Vagrant folder whose machines are its nodes'), conflicts: 'ssh-config' })
        .option('host', list('Only this one of those hosts; may be repeated'))
        .option('probes', flag('Let its nodes send test traffic, as those of a lab always do'))
        .option('save', text('Also write the facts to a file, without secrets'))
        .option('facts', text('Diagnose facts that were saved')),
    load: async () => (await import('../commands/diagnose.js')).diagnose,
  }),
  command({
    usage: 'trace <from> <to>',
    summary: 'Follow a real packet hop by hop, and show where it was last seen',
    example: ['trace probe/w1 service/kubernetes', "From lab's own pod on w1 to the API's service"],
    options: (yargs) =>
      existingLab(yargs)
        .positional('from', required('A node, pod/NAME, service/NAME, or probe/NODE'))
        .positional('to', required('The same, perhaps with :PORT')),
    load: async () => (await import('../commands/trace.js')).trace,
  }),
  {
    usage: 'ui [lab]',
    summary: 'Serve a live picture of the network, for a projector',
    example: ['ui', 'Prints an address to open in a browser'],
    options: (yargs) => existingLab(yargs).option('port', text('The port on 127.0.0.1; left out, a free one')),
    load: async () => (await import('../commands/ui.js')).ui,
  },
  command({
    usage: 'explain [file]',
    summary: 'Name the cause in a forum post, or in output that you paste',
    example: ['explain post.txt --markdown', 'An answer to post as a reply'],
    options: (yargs) =>
      yargs
        .positional('file', { type: 'string', describe: 'Text or a saved page; - is standard input' })
        // Without this, yargs takes a lone dash for an empty option.
        .nargs('file', 1)
        .option('markdown', flag('Write a reply for someone who does not have lab')),
    load: async () => (await import('../commands/explain.js')).explain,
  }),
  {
    usage: 'reproduce <scenario>',
    summary: "Boot a lab for a scenario or a forum post, break it, and run the poster's commands",
    example: ['reproduce post.txt --dry-run', "Only write a lab file with the poster's cluster"],
    options: (yargs) =>
      yesOption(forceOption(newLab(yargs)), YES)
        .positional('scenario', required("A scenario's id or folder, or a post; - is standard input"))
        .nargs('scenario', 1)
        .option('lab', { ...text('Use this running lab, and boot none'), conflicts: ['name', 'dry-run', 'out'] })
        .option('out', text('For a post: the lab file to write'))
        .option('dry-run', flag('Stop before anything boots')),
    load: async () => (await import('../commands/reproduce.js')).reproduce,
  },
];
