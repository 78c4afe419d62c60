// The Pin Referent quick pick.

import * as vscode from 'vscode';

import { currentEditor, cursor } from './documents';
import { tell } from './navigation';
import { PINS, type Pin } from './protocol';
import { execute, type Server } from './server';

type Choice = vscode.QuickPickItem & Partial<Pick<Pin, 'command'>>;

function section(label: string, pins: Pin[]): Choice[] {
  const choices = pins.map(({ name, likelihood, sentence, command }) => ({
    label: name,
    description: likelihood ?? undefined,
    detail: sentence?.replace(/^> /, ''),
    command,
  }));
  return [{ label, kind: vscode.QuickPickItemKind.Separator }, ...choices];
}

export async function pin(server: Server): Promise<void> {
  const { t } = vscode.l10n;
  const editor = currentEditor();
  const pins = editor && (await server.ask(PINS, cursor(editor)));
  if (!pins) return tell(t('Put the cursor on a pronoun first'));
  const choices: Choice[] = [
    ...section(t('Nearby'), pins.candidates),
    ...section(t('Elsewhere in the cast'), pins.others),
    ...section('', []),
    { label: t('Nothing that the text names'), command: pins.nothing },
  ];
  const choice = await vscode.window.showQuickPick(choices, { placeHolder: t('Who or what is “{0}”?', pins.word) });
  if (choice?.command) await execute(choice.command);
}
