// Joins the server to VS Code's commands and views. All analysis is the server's.

import * as vscode from 'vscode';

import { Cast, type Row } from './cast';
import { colourChains } from './colours';
import { goToAntecedent, walk } from './navigation';
import { pin } from './pin';
import { compareWithSource, exportReport } from './reports';
import { Server } from './server';
import { settings, toggleHints, update } from './settings';
import { showStatus } from './status';
import { save, Viewer } from './viewer';

let running: Server | undefined;

export function activate({ subscriptions, globalState }: vscode.ExtensionContext): void {
  const log = vscode.window.createOutputChannel('Referent', { log: true });
  const server = (running = new Server(log));
  const [cast, viewer] = [new Cast(server), new Viewer()];
  const commands = {
    goToAntecedent: () => goToAntecedent(server),
    nextMention: () => walk(server, { backwards: false }),
    previousMention: () => walk(server, { backwards: true }),
    pin: () => pin(server),
    toggleHints: () => toggleHints(globalState),
    toggleColours: () => update('colourChains', !settings().get('colourChains')),
    exportReport: (clicked: unknown) => exportReport(viewer, clicked),
    compareWithSource: (clicked: unknown) => compareWithSource(viewer, clicked),
    saveReport: () => save(viewer.active()),
    restart: () => server.restart(),
    showLog: () => log.show(),
    'cast.next': ({ member }: Row) => walk(server, { entity: member.id, backwards: false }),
    'cast.previous': ({ member }: Row) => walk(server, { entity: member.id, backwards: true }),
    'cast.merge': (row: Row) => cast.merge(row),
    'cast.split': (row: Row) => cast.split(row),
  };
  subscriptions.push(
    log,
    server.watch(),
    showStatus(server),
    colourChains(server),
    cast.show(),
    viewer.register(),
    ...Object.entries(commands).map(([name, run]) => vscode.commands.registerCommand(`referent.${name}`, run)),
  );
}

export async function deactivate(): Promise<void> {
  await running?.stop();
}
