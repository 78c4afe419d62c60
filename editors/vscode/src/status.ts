// The status item: the text's language, how much of it is read, and any failure.

import * as vscode from 'vscode';

import { isProse } from './documents';
import type { Status } from './protocol';
import type { Server } from './server';

interface Look {
  text: string;
  tooltip: string;
  command?: string;
  background?: 'error' | 'warning';
}

function lookOf(failure: string | undefined, status: Status | undefined): Look {
  const { t } = vscode.l10n;
  if (failure) {
    return {
      text: `$(error) ${t('Referent has stopped')}`,
      tooltip: failure,
      command: 'referent.restart',
      background: 'error',
    };
  }
  if (!status) {
    return { text: '$(loading~spin) Referent', tooltip: t('Referent is starting') };
  }
  if (status.failure) {
    return {
      text: `$(warning) ${t('Referent cannot read everything')}`,
      tooltip: status.failure,
      background: 'warning',
    };
  }
  if (status.languages.length === 0) {
    return {
      text: '$(book) Referent',
      tooltip: t('No English, Chinese or Korean prose here, or the file is excluded'),
    };
  }
  const names = { en: t('English'), zh: t('Chinese'), ko: t('Korean') };
  const languages = status.languages.map((language) => names[language]).join(' · ');
  return status.percent === null
    ? { text: `$(book) ${languages}`, tooltip: t('Referent has read the whole text. Click to see the cast.') }
    : {
        text: `$(loading~spin) ${languages} · ${t('{0}% read', status.percent)}`,
        tooltip: t('Referent is still reading. Hovers work already.'),
      };
}

export function showStatus(server: Server): vscode.Disposable {
  const item = vscode.window.createStatusBarItem('status', vscode.StatusBarAlignment.Right, 101);
  item.name = 'Referent';
  const refresh = () => {
    const document = vscode.window.activeTextEditor?.document;
    const isShown = document !== undefined && isProse(document);
    void vscode.commands.executeCommand('setContext', 'referent.inProse', isShown);
    if (!isShown) return item.hide();
    const {
      text,
      tooltip,
      command = 'referent.cast.focus',
      background,
    } = lookOf(server.failure, server.status(document));
    const backgroundColor = background && new vscode.ThemeColor(`statusBarItem.${background}Background`);
    Object.assign(item, { text, tooltip, command, backgroundColor }).show();
  };
  refresh();
  return vscode.Disposable.from(
    item,
    server.onDidChange(refresh),
    vscode.window.onDidChangeActiveTextEditor(refresh),
    // A document whose language is changed is opened anew.
    vscode.workspace.onDidOpenTextDocument(refresh),
  );
}
