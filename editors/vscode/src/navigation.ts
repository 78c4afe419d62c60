// Moving along a chain.

import * as vscode from 'vscode';
import * as lsp from 'vscode-languageclient/node';

import { asRange, currentEditor, cursor } from './documents';
import { type Heading, NEXT_MENTION, type Place } from './protocol';
import type { Server } from './server';

const ANTECEDENT = new lsp.RequestType<Place, lsp.Location[] | null, void>(lsp.DefinitionRequest.method);
const MESSAGE_MS = 4000;

export function tell(message: string): void {
  vscode.window.setStatusBarMessage(message, MESSAGE_MS);
}

/** Unlike Go to Definition, this never leads to the target of a link. */
export async function goToAntecedent(server: Server): Promise<void> {
  const editor = currentEditor();
  if (!editor) return;
  const found = (await server.ask(ANTECEDENT, cursor(editor))) ?? [];
  const locations = found.map(({ uri, range }) => new vscode.Location(vscode.Uri.parse(uri), asRange(range)));
  const [from, none] = [[editor.document.uri, editor.selection.start], vscode.l10n.t('No antecedent found')];
  await vscode.commands.executeCommand('editor.action.goToLocations', ...from, locations, 'peek', none);
}

/** Selects the next mention of an entity, or with none given, of whatever is under the cursor. */
export async function walk(server: Server, heading: Heading): Promise<void> {
  const editor = currentEditor();
  const step = editor && (await server.ask(NEXT_MENTION, { ...cursor(editor), ...heading }));
  if (!step) return tell(vscode.l10n.t('Put the cursor on a pronoun or a name first'));
  await vscode.window.showTextDocument(vscode.Uri.parse(step.location.uri), {
    selection: asRange(step.location.range),
    viewColumn: editor.viewColumn,
    // The Cast view keeps the keyboard, so that Enter walks on.
    preserveFocus: heading.entity !== undefined,
  });
  tell(vscode.l10n.t('{0}: mention {1} of {2}', step.name, step.number, step.count));
}
