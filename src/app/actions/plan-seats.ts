import { isIP } from 'node:net';
import { networkInterfaces } from 'node:os';
import path from 'node:path';
import { findLabFile } from '../../cluster/lab/find.js';
import { Lab } from '../../cluster/lab/lab.js';
import { labExists } from '../../cluster/lab/state.js';
import { CNIS } from '../../config/cni/index.js';
import { type LabFile, labFileOf } from '../../config/labfile/index.js';
import { planLab } from '../../config/plan/index.js';
import { apiEndpointOf } from '../../config/plan/nodes.js';
import type { Plan } from '../../config/plan/plan.js';
import { traitsOf } from '../../config/providers.js';
import { type Limit, limitsOnSeats } from '../../teaching/class/capacity.js';
import { findCourse, labOf, parseCourse } from '../../teaching/class/course.js';
import { seatPortsOf } from '../../teaching/class/seat-ports.js';
import { assignSeats, readSeating, type Seating, withoutSeat } from '../../teaching/class/seating.js';
import type { Student } from '../../teaching/class/student.js';
import { badInput, hostLacks } from '../../util/errors.js';
import { type Progress, silentProgress } from '../../util/progress.js';
import { listOf } from '../../util/text.js';
import { mapConcurrently } from '../../util/wait.js';
import { checkProviders } from './choose-provider.js';
import { defaultLabFiles } from './choose-source.js';
import type { Context } from './context.js';
import { differences } from './differences.js';
import { isLostSeat } from './lost-seats.js';
import { decideNewLab, type UpRequest } from './up.js';

// Below the ports that labs pick for themselves.
const DEFAULT_FIRST_PORT = 12_000;
const SEATS_READ_AT_ONCE = 8;

export interface SeatsOptions {
  course?: string;
  lab?: string;
  pairs?: boolean;
  listen?: string;
  address?: string;
  firstPort?: number;
  out?: string;
  studentsGetRoot?: boolean;
}

export interface SeatsPlan {
  seating: Seating;
  limits: Limit[];
  /** How many seats fit on the server, or on the whole cluster. */
  fit: number;
  /** The seats that must be created again, because their machines are lost. */
  lost: string[];
  /** The earlier class, if its seats are destroyed and this is a different class. */
  replaces?: Seating;
}

/** Decides everything about a class's seats, and creates none. An option that is not given keeps its earlier value. */
export async function planSeats(
  roster: Student[] | undefined,
  options: SeatsOptions,
  request: UpRequest,
  context: Context,
): Promise<SeatsPlan> {
  const stored = await readSeating();
  const seatsExist = stored?.seats.some(({ lab }) => labExists(lab)) ?? false;
  const storedSeats = stored?.seats ?? [];
  const isSame =
    !roster ||
    (roster.length === storedSeats.flatMap(({ students }) => students).length &&
      withoutSeat(storedSeats, roster).length === 0);
  const earlier = seatsExist || (isSame && options.pairs === undefined) ? stored : undefined;
  if (!roster && !earlier) throw badInput('The roster is missing.', 'Give a CSV file with a row for each student.');

  const course =
    options.course === undefined && earlier ? parseCourse(earlier.course) : await findCourse(options.course);
  const choosesAgain = !seatsExist && (options.lab ?? options.course ?? request.flags.provider) !== undefined;
  const lab =
    earlier && !choosesAgain
      ? earlier.lab
      : await chooseLab(options.lab ?? labOf(course), options, request, context.progress);
  if (seatsExist) await refuseAnotherLab(lab, options, request);
  const perSeat = options.pairs === undefined ? (earlier?.perSeat ?? 1) : options.pairs ? 2 : 1;
  const seats = assignSeats(earlier?.seats ?? [], roster ?? [], perSeat);
  const taken = seats.slice(earlier?.seats.length ?? 0).find((seat) => labExists(seat.lab));
  if (taken)
    throw badInput(
      `A lab named ${taken.lab} already exists, and it does not belong to this class.`,
      `Remove it with \`lab destroy ${taken.lab}\`.`,
    );

  const seating: Seating = {
    version: 1,
    course: course.from,
    lab,
    perSeat,
    ...addressesOf(options, earlier),
    firstPort: options.firstPort ?? earlier?.firstPort ?? DEFAULT_FIRST_PORT,
    handouts: options.out === undefined && earlier ? earlier.handouts : path.resolve(options.out ?? 'handouts'),
    seats,
  };
  const { plan } = planLab(labFileOf('seat', lab.spec), lab);
  requirePorts(plan, seating);
  const created = seats.map((seat) => seat.lab).filter(labExists);
  const states = await mapConcurrently(SEATS_READ_AT_ONCE, created, (name) => stateOfSeat(name, context));
  const lost = created.filter((_, index) => states[index] === 'lost');
  const running = states.filter((state) => state === 'running').length;
  const limits = await limitsOnSeats(plan, running, created.length - lost.length);
  return { seating, limits, fit: limits[0]?.seats ?? 0, lost, replaces: earlier ? undefined : stored };
}

/** A seat that cannot be read fails later, with its own error. */
async function stateOfSeat(name: string, context: Context): Promise<'running' | 'lost' | 'other'> {
  try {
    const lab = await Lab.open(name, context);
    if (await isLostSeat(lab)) return 'lost';
    return (await lab.isRunning()) ? 'running' : 'other';
  } catch {
    return 'other';
  }
}

async function chooseLab(
  wanted: string | undefined,
  options: SeatsOptions,
  request: UpRequest,
  progress: Progress,
): Promise<Seating['lab']> {
  const files = wanted === undefined ? await defaultLabFiles() : [await findLabFile(wanted)];
  const [first] = files as [LabFile];
  requireUsableAsSeat(first);
  const asked = request.flags.provider ?? request.defaults.provider;
  const verdicts = asked ? [] : await checkProviders(first, request.flags.source ?? request.defaults.source);
  const provider = asked ?? verdicts.find(({ objection }) => !objection)?.provider;
  const reasons = verdicts.flatMap(({ provider: name, objection }) => (objection ? [`Not ${name}: ${objection}`] : []));
  if (!provider) throw hostLacks('No provider works on this server.', ...reasons);
  if (!traitsOf({ provider }).isolatesNodes && !options.studentsGetRoot) {
    throw (asked ? badInput : hostLacks)(
      'A student with sudo in a container seat can become root on this server, and reach every other seat.',
      ...reasons,
      'Use VMs or --provider incus-container. Or add --students-get-root on a server that you can reinstall.',
    );
  }
  const { file, source, offline } = await decideNewLab(
    files,
    { ...request, flags: { ...request.flags, provider } },
    wanted ? progress : silentProgress,
  );
  progress.say(`Each seat is ${file.name}, with the ${provider} provider and the ${source} source.`);
  return { spec: { ...file.spec, name: undefined, apiEndpoint: apiEndpointOf(file.spec) }, provider, source, offline };
}

function requireUsableAsSeat({ name, spec }: LabFile): void {
  const problems = [
    spec.network.mode === 'host-only' && 'a host-only network, which all seats would share',
    spec.ports.some(({ host }) => host) && 'a fixed port on the host, which only one seat could have',
    (spec.bare || !CNIS[spec.cni].isInstalled) && 'no working cluster to break',
  ].filter((problem) => problem !== false);
  if (problems.length > 0) throw badInput(`${name} cannot be a seat: it has ${listOf(problems)}.`);
}

async function refuseAnotherLab(
  { spec, provider }: Seating['lab'],
  options: SeatsOptions,
  { flags }: UpRequest,
): Promise<void> {
  const wanted = options.lab === undefined ? spec : (await findLabFile(options.lab)).spec;
  const { name, images } = spec;
  const changes = differences(spec, { ...wanted, name, images, apiEndpoint: wanted.apiEndpoint ?? spec.apiEndpoint });
  if (changes.length === 0 && (flags.provider ?? provider) === provider) return;
  throw badInput(
    'The seats already exist with a different lab or provider.',
    ...changes,
    'Run `lab class destroy` to remove them. The grades are kept.',
  );
}

function addressesOf(options: SeatsOptions, earlier: Seating | undefined): Pick<Seating, 'listen' | 'address'> {
  const listen = options.listen ?? earlier?.listen ?? '127.0.0.1';
  const own = Object.values(networkInterfaces()).flatMap((list) => list?.map(({ address }) => address) ?? []);
  const isAny = listen === '0.0.0.0';
  if (!isAny && !own.includes(listen)) {
    throw badInput(
      `This server has no address ${listen} to listen on.`,
      `It has ${listOf(own.filter((address) => isIP(address) === 4))}. Use 0.0.0.0 for all addresses.`,
    );
  }
  const address = options.address ?? (earlier?.listen === listen ? earlier.address : isAny ? undefined : listen);
  if (address === undefined)
    throw badInput(
      'The handouts need the address of this server.',
      'Add --address with the name or address that students connect to.',
    );
  if (!isIP(address) && !/^[a-z\d]([a-z\d.-]{0,251}[a-z\d])?$/i.test(address))
    throw badInput(`--address "${address}" is not a host name or an IP address.`);
  return { listen, address };
}

function requirePorts(plan: Plan, { firstPort, seats }: Seating): void {
  const last = seatPortsOf(plan, firstPort, seats.at(-1) ?? { number: 1 }).at(-1)?.port ?? firstPort;
  if (firstPort >= 1024 && (last < 20_000 || (firstPort >= 30_000 && last < 65_536))) return;
  throw badInput(
    `The seats cannot use the ports ${firstPort} to ${last}.`,
    'The ports must be from 1024 to 65535. They must not be from 20000 to 29999, which labs use.',
  );
}
