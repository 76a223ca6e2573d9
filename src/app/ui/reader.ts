import { stat } from 'node:fs/promises';
import path from 'node:path';
import { Api } from '../../cluster/checks/api.js';
import { type ClusterView, type NodeView, viewCluster } from '../../cluster/checks/cluster-view.js';
import { isReady } from '../../cluster/checks/objects.js';
import { runRound } from '../../cluster/checks/round.js';
import { podToPod } from '../../cluster/checks/traffic-checks.js';
import { Connections } from '../../cluster/lab/connections.js';
import { tryRefreshKubeconfig } from '../../cluster/lab/kubeconfig.js';
import { Lab } from '../../cluster/lab/lab.js';
import { commandUsingLab, labExists } from '../../cluster/lab/state.js';
import type { PlannedNode } from '../../config/plan/plan.js';
import { allRecords, type ClassRecord, currentAttempt, readRecord } from '../../teaching/class/record.js';
import type { Context } from '../actions/context.js';
import { briefingOn } from '../actions/exercise.js';
import { frameOf, type PictureNode, pictureOfPlan } from '../picture/picture.js';
import { pictureOfNode, readNode } from './read-node.js';
import { describeError, type ExerciseReading, NOTHING_READ, type Reading } from './reading.js';

const REQUEST_SECONDS = 1;
const RETRY_SECONDS = 2;

/** Reads a lab repeatedly over the same connections, and reconnects after reboots and resets. It changes nothing. */
export class LabReader {
  private connected: { lab: Lab; connections: Connections } | undefined;
  /** Pods keep running without the API server, so the matrix and traces use the last known pods. */
  private cluster: ClusterView | undefined;
  private last = NOTHING_READ;

  constructor(
    private readonly name: string,
    private readonly context?: Context,
  ) {}

  async read(): Promise<Reading> {
    const command = await commandUsingLab(this.name);
    // A command may have added nodes.
    if (command !== this.last.command) await this.close();
    const reading = await this.readLab().catch((error: unknown) => ({ ...NOTHING_READ, error: describeError(error) }));
    if (reading.power !== 'running') this.cluster = undefined;
    // The lab may restart with other ports, keys or nodes.
    if (!reading.apiAnswers || reading.picture?.nodes.some(({ status }) => status)) await this.close();
    this.last = { ...reading, command };
    return this.last;
  }

  probeOn(node: string): NodeView['probe'] {
    return this.cluster?.nodes.find(({ name }) => name === node)?.probe;
  }

  async close(): Promise<void> {
    await this.connected?.connections.close();
    this.connected = undefined;
  }

  private async readLab(): Promise<Reading> {
    if (!labExists(this.name)) return { ...NOTHING_READ, power: 'destroyed' };
    const lab = this.connected?.lab ?? (await Lab.open(this.name, this.context));
    // Read first, so that the network is never older than the verdict that is shown with it.
    const common = { ...NOTHING_READ, exercise: await readExerciseOf(lab), timeoutScale: lab.timeoutScale };
    const halted: Reading = { ...common, power: 'halted', picture: haltedPicture(lab) };
    if ((await lab.pausedNodes()).length > 0)
      return { ...common, power: 'paused', picture: this.last.picture ?? halted.picture };
    if (!this.connected) {
      if (!(await lab.isRunning())) return halted;
      this.connected = { lab, connections: new Connections(lab, () => {}) };
      this.connected.connections.connectAll();
      await tryRefreshKubeconfig(lab, this.connected.connections);
    }
    const { connections } = this.connected;
    const [cluster, readings] = await Promise.all([
      readCluster(lab, connections),
      Promise.all(lab.plan.nodes.map((node) => readNode(node, connections))),
    ]);
    // Asking a hypervisor is slow, and a node that answers is running.
    const machines = readings.every(Boolean) ? undefined : await lab.status();
    if (machines && !Object.values(machines).includes('running')) return halted;
    this.cluster = cluster ?? this.cluster;
    const nodes = lab.plan.nodes.map((node, index) => {
      const reading = readings[index];
      if (reading) return pictureOfNode(node, reading, this.probeOn(node.name));
      return unreadNode(node, machines?.[node.name] === 'running' ? 'no answer' : 'stopped');
    });
    return {
      ...common,
      power: 'running',
      picture: { ...frameOf(lab.plan), nodes },
      matrix: await this.readMatrix(lab, connections),
      apiAnswers: cluster !== undefined,
      settings: JSON.stringify([
        readings.map((reading) => [reading?.settings, reading?.peers]),
        cluster?.nodes.map(({ registered }) => isReady(registered)),
        cluster?.dnsPods.map(isReady),
      ]),
    };
  }

  /** A busy host can delay one request. So a cell that worked is retried with a longer timeout before it is shown as failed. */
  private async readMatrix(lab: Lab, connections: Connections): Promise<Reading['matrix']> {
    const { cluster } = this;
    if (!cluster) return {};
    const test = async (seconds: number): Promise<Reading['matrix']> =>
      (await runRound([podToPod], cluster, { lab, connections, seconds: seconds * lab.timeoutScale }))[0]?.matrix ?? {};
    const matrix = await test(REQUEST_SECONDS);
    const isWorse = Object.entries(this.last.matrix).some(([from, row]) =>
      Object.entries(row).some(([to, status]) => status === 'pass' && matrix[from]?.[to] !== 'pass'),
    );
    return isWorse ? test(RETRY_SECONDS) : matrix;
  }
}

async function readCluster(lab: Lab, connections: Connections): Promise<ClusterView | undefined> {
  const api = await Api.open(lab);
  return (
    api &&
    viewCluster(api, lab.plan, '', connections)
      .catch(() => undefined)
      .finally(() => api.close())
  );
}

async function readExerciseOf(lab: Lab): Promise<ExerciseReading | undefined> {
  const briefing = await briefingOn(lab);
  if (!briefing) return undefined;
  const { kind, posts, hints, left, isRepaired } = briefing;
  const record = await recordOfLab(lab);
  const title = record?.result.course.exercises.find(({ id }) => id === record.current)?.title ?? 'Exercise';
  // `grade` and `fix` write this file each time they give a verdict.
  const repairedAt = isRepaired ? (await stat(path.join(lab.dir, 'exercise.json'))).mtimeMs : undefined;
  return { title, kind, posts, hints, hintsLeft: left, repairedAt };
}

/** A seat's record has the name of its lab, so a server with many seats does not have to read them all. */
async function recordOfLab({ name }: Lab): Promise<ClassRecord | undefined> {
  const ofSeat = await readRecord(name).catch(() => undefined);
  return ofSeat ?? (await allRecords()).find((one) => currentAttempt(one)?.lab === name);
}

function haltedPicture({ plan }: Lab): Reading['picture'] {
  const picture = pictureOfPlan(plan);
  return { ...picture, nodes: picture.nodes.map((node) => ({ ...node, status: 'stopped' })) };
}

function unreadNode({ name, role }: PlannedNode, status: PictureNode['status']): PictureNode {
  return { name, role: role.replace('-', ' '), status, nics: [] };
}
