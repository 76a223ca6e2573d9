import type { Argv } from 'yargs';
import {
  booting,
  type Command,
  command,
  flag,
  forceOption,
  imageOption,
  list,
  required,
  text,
  yesOption,
} from './command.js';

const kit = <T>(yargs: Argv<T>) => yargs.positional('kit', { type: 'string', describe: "The kit's folder" });
const course = <T>(yargs: Argv<T>) =>
  yargs.positional('course', {
    type: 'string',
    describe: 'networking (the default), administration, or a course file',
  });
const seats = <T>(yargs: Argv<T>) =>
  yargs
    .option('seat', list('Only this seat, or the seat of this student; may be repeated'))
    .option('at-once', text('How many seats to work on in parallel'));
const rosterColumns = <T>(yargs: Argv<T>) =>
  yargs
    .option('id-column', text('The roster column with the ids, by heading or number'))
    .option('name-column', text('The roster column with the names; FIRST+LAST joins two columns'))
    .option('email-column', text('The roster column with the email addresses'))
    .option('encoding', text('The encoding of a roster that is not in UTF-8, such as windows-1252'));

const BUNDLE: Command[] = [
  {
    usage: 'create [labs..]',
    summary: 'Write a kit with lab itself and everything that these labs need',
    example: [
      'bundle create flannel-3node --arch amd64,arm64 --out /media/stick',
      'For Windows, Linux and both kinds of Mac',
    ],
    options: (yargs) =>
      forceOption(imageOption(yargs))
        .positional('labs', { type: 'string', describe: 'Built-in labs or lab files (default: the default lab)' })
        .option('out', { ...text('The folder to write to'), demandOption: true })
        .option('course', text('Also include the labs of this course'))
        .option('providers', { ...list('virtualbox, libvirt, qemu or container; may be repeated'), alias: 'provider' })
        .option('addon', list('Also include this add-on, so that students can enable it; may be repeated'))
        .option('arch', list("amd64 or arm64; may be repeated (default: this computer's)"))
        .option('source', {
          ...text('Where programs and images come from [LAB_SOURCE]'),
          choices: ['upstream', 'packages'],
        })
        .option('offline', flag('Do not download from upstream [LAB_OFFLINE=1]')),
    load: async () => (await import('../commands/bundle.js')).create,
  },
  {
    usage: 'import <kit>',
    summary: 'Verify a kit, and copy what this computer needs into the cache',
    example: ['bundle import /media/stick', '`lab up` then needs no network'],
    options: kit,
    load: async () => (await import('../commands/bundle.js')).importIt,
  },
  {
    usage: 'verify <kit>',
    summary: 'Check every checksum of a kit',
    example: ['bundle verify /media/stick', 'Check a kit after you copy it'],
    options: kit,
    load: async () => (await import('../commands/bundle.js')).verify,
  },
];

const FOR_STUDENTS: Command[] = [
  command({
    usage: 'start [course]',
    summary: 'Student: start a course, or continue where you stopped',
    example: ['class start --student s1024 --name "Your Name"', 'Boots the lab, and shows the first exercise'],
    options: (yargs) =>
      yesOption(booting(course(yargs)))
        .option('student', text('Your id in the class list'))
        .option('name', text('Your name'))
        .option('exercise', text('Go to this exercise, by its number or id'))
        .option('over', flag('Start again; the earlier progress is archived')),
    load: async () => (await import('../commands/course.js')).start,
  }),
  command({
    usage: 'next',
    summary: 'Student: apply the fault, or grade your repair and continue',
    example: ['class next', 'Run it after you try the commands, and again after your repair'],
    options: (yargs) => yesOption(yargs).option('skip', flag('Continue without a repair')),
    load: async () => (await import('../commands/course.js')).next,
  }),
  command({
    usage: 'status',
    summary: 'Student: show your progress',
    example: ['class status', 'Shows the time and the help used for each exercise'],
    load: async () => (await import('../commands/course-papers.js')).status,
  }),
  command({
    usage: 'hand-in',
    summary: 'Student: write the result file for your teacher',
    example: ['class hand-in', 'You can run it at any time, and more than once'],
    options: (yargs) => forceOption(yargs).option('out', text('The file to write')),
    load: async () => (await import('../commands/course-papers.js')).handIn,
  }),
  command({
    usage: 'reset',
    summary: 'Undo all changes and apply the fault again, in your own lab or on the seats',
    example: ['class reset', 'Restores a snapshot; nothing is installed again'],
    options: (yargs) =>
      yesOption(seats(yargs))
        .option('healthy', flag('On seats: do not apply the fault again'))
        .option('mine', flag('Reset your own lab, on a computer that also has seats')),
    load: async () => (await import('../commands/seats.js')).reset,
  }),
];

const FOR_TEACHERS: Command[] = [
  command({
    usage: 'show [course]',
    summary: 'Print a complete course, and check its file',
    example: ['class show --teacher', 'Includes the faults, and notes on timing and common mistakes'],
    options: (yargs) => course(yargs).option('teacher', flag("Include the answers and the teacher's notes")),
    load: async () => (await import('../commands/course-papers.js')).show,
  }),
  command({
    usage: 'report [folder]',
    summary: 'Teacher: merge results into a table, grades.csv and report.html',
    example: ['class report results --roster roster.csv', "Without a folder, it uses the seats' results"],
    options: (yargs) =>
      forceOption(rosterColumns(yargs))
        .positional('folder', { type: 'string', describe: 'The folder with the files that students handed in' })
        .option('roster', text('A CSV file of all students'))
        .option('course', text('The course to grade (default: the course with the most results)'))
        .option('out', text('The folder to write to (default: the current folder)'))
        .option('semicolons', flag('Separate the cells of grades.csv with semicolons')),
    load: async () => (await import('../commands/report.js')).report,
  }),
  command({
    usage: 'up [roster]',
    summary: 'Teacher: create a seat for each student, or start the seats again',
    example: ['class up roster.csv --dry-run', 'Only show how many seats fit'],
    options: (yargs) =>
      rosterColumns(seats(booting(yesOption(yargs))))
        .positional('roster', { type: 'string', describe: 'A CSV file of all students' })
        .option('course', text('A course file (default: the built-in course)'))
        .option('lab', text("The lab for each seat (default: the course's lab)"))
        .option('pairs', flag('Two students share each seat'))
        .option('listen', text('The address that students connect to (default: 127.0.0.1)'))
        .option('address', text('The name or address of this server in the handouts (default: --listen)'))
        .option('first-port', text('The first port for the seats (default: 12000)'))
        .option('out', text('The folder for the handouts (default: handouts)'))
        .option('students-get-root', flag('Allow container seats, whose students can become root on this server'))
        .option('dry-run', flag('Only show how many seats fit'))
        .option('force', flag('Create more seats than fit, and replace handouts that you edited')),
    load: async () => (await import('../commands/seats.js')).up,
  }),
  command({
    usage: 'serve',
    summary: "Teacher: serve the students' pages, with terminals, and your own page",
    example: ['class serve --listen 192.0.2.10', 'Students need only a browser and their link'],
    options: (yargs) =>
      yargs
        .option('listen', text('The address to listen on (default: 127.0.0.1). Any other address uses TLS'))
        .option('port', text('The port to listen on (default: 8080, or 8443 with TLS)'))
        .option('url', text("The address that students open, such as your proxy's"))
        .option('cert', text('A PEM file with your certificate and its chain (default: lab makes one)'))
        .option('key', text("A PEM file with the certificate's key (default: the file of --cert)")),
    load: async () => (await import('../commands/serve.js')).serve,
  }),
  command({
    usage: 'revoke',
    summary: 'Teacher: give a seat a new link and SSH key, and end its connections',
    example: ['class revoke --seat s1024', 'After a student has shared or lost their link'],
    options: (yargs) => forceOption(seats(yargs)).option('teacher', flag('Replace your own link')),
    load: async () => (await import('../commands/seats.js')).revoke,
  }),
  command({
    usage: 'break <exercise>',
    summary: 'Teacher: start an exercise on the seats',
    example: ['class break 3', 'The third exercise of the course'],
    options: (yargs) =>
      yesOption(seats(yargs)).positional('exercise', required('An exercise number or id, or a scenario')),
    load: async () => (await import('../commands/seats.js')).breakAll,
  }),
  command({
    usage: 'grade',
    summary: 'Teacher: grade the repairs on the seats',
    example: ['class grade --seat s1024', "Grade one student's seat"],
    options: seats,
    load: async () => (await import('../commands/seats.js')).grade,
  }),
  command({
    usage: 'destroy',
    summary: 'Teacher: remove the seats and their handouts, and keep the grades',
    example: ['class destroy --yes', 'Without asking'],
    options: (yargs) => yesOption(seats(yargs)),
    load: async () => (await import('../commands/seats.js')).destroy,
  }),
];

export const TEACHING_COMMANDS: Command[] = [
  {
    usage: 'class',
    summary: 'Take a course, grade one, or host a class on a server',
    example: ['class start --student s1024', 'Learn Kubernetes networking by repairing faults'],
    subcommands: [...FOR_STUDENTS, ...FOR_TEACHERS],
  },
  {
    usage: 'bundle',
    summary: 'Make or use a kit for a USB stick, so that labs need no network',
    example: ['bundle create --out /media/stick', 'The default lab, for VirtualBox'],
    subcommands: BUNDLE,
  },
];
