import { existsSync } from 'node:fs';
import path from 'node:path';
import { LIMITS } from '../../config/labfile/limits.js';
import { badInput, messageOf } from '../../util/errors.js';
import { namesIn } from '../../util/files.js';
import { packageFile } from '../../util/paths.js';
import { nearest } from '../../util/text.js';
import { readText } from '../../util/text-files.js';
import { LAB_FILE, parseScenario, REQUIRED_FILES, type Scenario } from './scenario.js';
import { refuseNearMisses } from './script.js';

/** The built-in scenarios, then those in LAB_SCENARIOS. If two have the same name, the later one is used. */
async function scenarioFolders(): Promise<Map<string, string>> {
  const own = (process.env.LAB_SCENARIOS ?? '').split(path.delimiter).filter(Boolean);
  const found = new Map<string, string>();
  for (const parent of [packageFile('scenarios'), ...own]) {
    if (!existsSync(parent)) throw badInput(`The folder ${parent} in LAB_SCENARIOS does not exist.`);
    for (const name of await namesIn(parent)) {
      if (isScenarioFolder(path.join(parent, name))) found.set(name, path.join(parent, name));
    }
  }
  return found;
}

export interface Library {
  /** The stories come first. */
  scenarios: Scenario[];
  /** Folders that cannot be read, such as one that a teacher is still writing. */
  invalid: { id: string; folder: string; error: string }[];
}

export async function readLibrary(): Promise<Library> {
  const folders = [...(await scenarioFolders())];
  const read = await Promise.all(
    folders.map(([id, folder]) =>
      readScenario(folder).catch((error: unknown) => ({ id, folder, error: messageOf(error) })),
    ),
  );
  return {
    scenarios: read
      .filter((one): one is Scenario => !('error' in one))
      .sort((a, b) => (a.story ?? 100) - (b.story ?? 100) || a.act - b.act || a.id.localeCompare(b.id)),
    invalid: read.filter((one) => 'error' in one),
  };
}

export async function allScenarios(): Promise<Scenario[]> {
  return (await readLibrary()).scenarios;
}

/** Finds a scenario by its id or by the path of its folder. */
export async function scenarioNamed(wanted: string): Promise<Scenario | undefined> {
  const asFolder = path.basename(wanted) === 'scenario.yaml' ? path.dirname(wanted) : wanted;
  const folder = (await scenarioFolders()).get(wanted) ?? (isScenarioFolder(asFolder) ? asFolder : undefined);
  return folder === undefined ? undefined : readScenario(folder);
}

export async function findScenario(wanted: string): Promise<Scenario> {
  const scenario = await scenarioNamed(wanted);
  if (scenario) return scenario;
  if (existsSync(wanted)) throw badInput(`${wanted} is not a scenario: it has no scenario.yaml.`);
  const meant = nearest(wanted, [...(await scenarioFolders()).keys()]);
  throw badInput(
    `There is no scenario named "${wanted}".`,
    meant ? `Did you mean ${meant}?` : 'Run `lab scenarios` to list the scenarios.',
  );
}

function isScenarioFolder(folder: string): boolean {
  return existsSync(path.join(folder, 'scenario.yaml'));
}

async function readScenario(folder: string): Promise<Scenario> {
  const names = [...REQUIRED_FILES, ...(existsSync(path.join(folder, LAB_FILE)) ? [LAB_FILE] : [])];
  const read = async (name: string): Promise<string[]> => [
    name,
    await readText(path.join(folder, name), "a scenario's file", LIMITS.fileBytes),
  ];
  const files = Object.fromEntries(await Promise.all(names.map(read)));
  for (const script of ['break.sh', 'fix.sh']) refuseNearMisses(files[script], path.join(folder, script));
  return parseScenario(path.basename(path.resolve(folder)), files, folder);
}
