import type { Argv } from 'yargs';
import { booting, type Command, flag, forceOption, imageOption, list, text, yesOption } from './command.js';

const kit = (yargs: Argv): Argv => yargs.positional('kit', { type: 'string', describe: "The kit's folder" });
const course = (yargs: Argv): Argv =>
  yargs.positional('course', { type: 'string', describe: 'A course file; left out, the shipped course' });
const seats = (yargs: Argv): Argv =>
  yargs
    .option('seat', list("Only this seat, or this student's; may be repeated"))
    .option('at-once', text('How many seats are worked on at a time'));
const rosterColumns = (yargs: Argv): Argv =>
  yargs
    .option('id-column', text("The heading or number of the roster's column of ids"))
    .option('name-column', text('The same for names; FIRST+LAST joins two columns'))
    .option('email-column', text('The same for email addresses'))
    .option('encoding', text('The encoding of a roster that is not in UTF-8, such as windows-1252'));

const BUNDLE: Command[] = [
  {
    usage: 'create [labs..]',
    summary: 'Write a kit with all that these labs need, and lab itself',
    example: [
      'bundle create flannel-3node --arch amd64,arm64 --out /media/stick',
      'For Windows, Linux and both kinds of Mac',
    ],
    options: (yargs) =>
      forceOption(imageOption(yargs))
        .positional('labs', { type: 'string', describe: 'Shipped labs or lab files; left out, the usual one' })
        .option('out', { ...text('The folder to write to'), demandOption: true })
        .option('course', text('Also the labs of this course'))
        .option('providers', { ...list('virtualbox, libvirt or container; may be repeated'), alias: 'provider' })
        .option('arch', list("amd64 or arm64; may be repeated; left out, this computer's"))
        .option('source', {
          ...text('Where programs and images come from [LAB_SOURCE]'),
          choices: ['upstream', 'packages'],
        })
        .option('offline', flag('Never ask upstream [LAB_OFFLINE=1]')),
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
    example: ['bundle verify /media/stick', 'After copying it'],
    options: kit,
    load: async () => (await import('../commands/bundle.js')).verify,
  },
];

const FOR_STUDENTS: Command[] = [
  {
    usage: 'start [course]',
    summary: 'Student: begin a course, or go on where you stopped',
    example: ['class start --student s1024 --name "Your Name"', 'Boots the lab, and shows the first exercise'],
    options: (yargs) =>
      yesOption(booting(course(yargs)))
        .option('student', text('Your id, as your teacher has it'))
        .option('name', text('Your name'))
        .option('exercise', text('Go to this exercise, by its number or id'))
        .option('over', flag('Start again; the earlier progress is set aside')),
    load: async () => (await import('../commands/course.js')).start,
  },
  {
    usage: 'next',
    summary: 'Student: have the lab broken, or your repair judged, and go on',
    example: ['class next', 'After trying the commands, and again after your repair'],
    options: (yargs) => yesOption(yargs).option('skip', flag('Go on without a repair')),
    load: async () => (await import('../commands/course.js')).next,
  },
  {
    usage: 'status',
    summary: 'Student: show your progress',
    example: ['class status', 'With the time and help that each exercise took'],
    load: async () => (await import('../commands/course-papers.js')).status,
  },
  {
    usage: 'hand-in',
    summary: 'Student: write the result file for your teacher',
    example: ['class hand-in', 'At any time, and as often as you like'],
    options: (yargs) => forceOption(yargs).option('out', text('The file to write')),
    load: async () => (await import('../commands/course-papers.js')).handIn,
  },
  {
    usage: 'reset',
    summary: 'Undo all changes and make the fault again, in your own lab or on the seats',
    example: ['class reset', 'From a snapshot; nothing is installed again'],
    options: (yargs) =>
      yesOption(seats(yargs))
        .option('healthy', flag('On seats: leave the fault out'))
        .option('mine', flag('Your own lab, where there are seats too')),
    load: async () => (await import('../commands/seats.js')).reset,
  },
];

const FOR_TEACHERS: Command[] = [
  {
    usage: 'show [course]',
    summary: 'Print a whole course, and check its file',
    example: ['class show --teacher', 'With the faults, and notes on timing and usual mistakes'],
    options: (yargs) => course(yargs).option('teacher', flag("With the answers and the teacher's notes")),
    load: async () => (await import('../commands/course-papers.js')).show,
  },
  {
    usage: 'report [folder]',
    summary: 'Teacher: merge results into a table, grades.csv and report.html',
    example: ['class report results --roster roster.csv', "Without a folder, the seats' results"],
    options: (yargs) =>
      forceOption(rosterColumns(yargs))
        .positional('folder', { type: 'string', describe: 'Holds the files that students handed in' })
        .option('roster', text('A CSV file of all students'))
        .option('course', text('The course to grade; left out, the one that most results are for'))
        .option('out', text('The folder to write to; left out, this one'))
        .option('semicolons', flag('For a spreadsheet that expects them between cells')),
    load: async () => (await import('../commands/report.js')).report,
  },
  {
    usage: 'up [roster]',
    summary: 'Teacher: make a seat on this server for each student, or start them again',
    example: ['class up roster.csv --dry-run', 'Only say how many seats fit'],
    options: (yargs) =>
      rosterColumns(seats(booting(yargs)))
        .positional('roster', { type: 'string', describe: 'A CSV file of all students' })
        .option('course', text('A course file; left out, the shipped course'))
        .option('lab', text("What each seat is; left out, the course's lab"))
        .option('pairs', flag('Two students to a seat'))
        .option('listen', text('The address that students connect to; left out, 127.0.0.1'))
        .option('address', text('What the handouts call this server, if not that'))
        .option('first-port', text('Where the ports of the seats begin; left out, 12000'))
        .option('out', text('The folder for the handouts; left out, handouts'))
        .option('students-get-root', flag('Allow container seats, whose students can become root on this server'))
        .option('dry-run', flag('Only say how many seats fit'))
        .option('force', flag('Make more seats than fit, and replace handouts that you edited')),
    load: async () => (await import('../commands/seats.js')).up,
  },
  {
    usage: 'break <exercise>',
    summary: 'Teacher: set an exercise on the seats',
    example: ['class break 3', "The course's third"],
    options: (yargs) =>
      yesOption(seats(yargs)).positional('exercise', { type: 'string', describe: 'Its number or id, or any scenario' }),
    load: async () => (await import('../commands/seats.js')).breakAll,
  },
  {
    usage: 'grade',
    summary: 'Teacher: judge the repairs on the seats',
    example: ['class grade --seat s1024', "One student's"],
    options: seats,
    load: async () => (await import('../commands/seats.js')).grade,
  },
  {
    usage: 'destroy',
    summary: 'Teacher: remove the seats and their handouts, and keep the grades',
    example: ['class destroy --yes', 'Without asking'],
    options: (yargs) => yesOption(seats(yargs)),
    load: async () => (await import('../commands/seats.js')).destroy,
  },
];

export const TEACHING_COMMANDS: Command[] = [
  {
    usage: 'class',
    summary: 'Take a course, grade one, or host a class on one server',
    example: ['class start --student s1024', 'Kubernetes networking by breaking it'],
    subcommands: [...FOR_STUDENTS, ...FOR_TEACHERS],
  },
  {
    usage: 'bundle',
    summary: 'Make or use a kit for a USB stick, so that labs need no network',
    example: ['bundle create --out /media/stick', 'The usual lab, for VirtualBox'],
    subcommands: BUNDLE,
  },
];
