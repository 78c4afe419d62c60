// Export Report and Compare with Source, which run the program on saved files.

import { homedir } from 'node:os';
import * as path from 'node:path';
import * as vscode from 'vscode';

import { BILINGUAL, EXTENSIONS, isProse } from './documents';
import { causeOf, run, workingFolder } from './program';
import { reportSettings } from './settings';
import { type Report, save, type Viewer } from './viewer';

const READABLE = [...EXTENSIONS, 'docx'];

function extensionOf(uri: vscode.Uri): string {
  return path.extname(uri.path).slice(1).toLowerCase();
}

function documentAt(uri: vscode.Uri): vscode.TextDocument | undefined {
  return vscode.workspace.textDocuments.find((document) => document.uri.toString() === uri.toString());
}

async function askForFile(title: string, defaultUri?: vscode.Uri): Promise<vscode.Uri | undefined> {
  const filters = { [vscode.l10n.t('Texts')]: READABLE };
  return (await vscode.window.showOpenDialog({ title, filters, defaultUri }))?.[0];
}

/** The file that a menu was opened on, or else the one in the active tab, which may be a .docx, or else any. */
async function chooseText(clicked: unknown, title: string): Promise<vscode.Uri | undefined> {
  const tab = vscode.window.tabGroups.activeTabGroup.activeTab?.input as { uri?: vscode.Uri } | undefined;
  const uri = clicked instanceof vscode.Uri ? clicked : tab?.uri;
  const document = uri && documentAt(uri);
  const isReadable = (document && isProse(document)) || (uri?.scheme === 'file' && READABLE.includes(extensionOf(uri)));
  return isReadable ? uri : askForFile(title);
}

/** Any changed file may be a chapter of the same manuscript, so all are saved or the job is called off. */
async function saveChanges(): Promise<boolean> {
  const { t } = vscode.l10n;
  const changed = vscode.workspace.textDocuments.filter((text) => text.isDirty && !text.isUntitled && isProse(text));
  if (changed.length === 0) return true;
  const detail = changed.map(({ uri }) => vscode.workspace.asRelativePath(uri)).join('\n');
  const question = t('The report is made from the saved files. Save your changes first?');
  const answer = await vscode.window.showWarningMessage(question, { modal: true, detail }, t('Save'));
  return answer !== undefined && (await Promise.all(changed.map((text) => text.save()))).every(Boolean);
}

/** The program's arguments for some texts, the last of which a report is about and is named after. */
function jobOn(texts: vscode.Uri[], ending: string) {
  const text = texts.at(-1)!;
  const untitled = text.scheme === 'untitled' ? documentAt(text) : undefined;
  const { dir, name } = path.parse(text.fsPath);
  const cwd = workingFolder() ?? (untitled ? homedir() : dir);
  // A report shows the paths that it is given, and may be passed on.
  const paths = texts.map(({ fsPath }) => path.relative(cwd, fsPath));
  return {
    file: vscode.Uri.file(path.resolve(cwd, dir, `${name}.${ending}`)),
    args: ['--settings', reportSettings(), ...(untitled ? ['--from', untitled.languageId, '-'] : ['--', ...paths])],
    cwd,
    input: untitled?.getText(),
  };
}

/** Undefined if the job is called off or fails. */
async function make(command: string[], texts: vscode.Uri[], ending: string): Promise<Report | undefined> {
  const { file, args, cwd, input } = jobOn(texts, ending);
  if (input === undefined && !(await saveChanges())) return undefined;
  const title = vscode.l10n.t('Referent is making the report');
  const progress = { title, location: vscode.ProgressLocation.Notification, cancellable: true };
  return vscode.window.withProgress(progress, async (_, token) => {
    const job = new AbortController();
    token.onCancellationRequested(() => job.abort());
    try {
      return { file, content: await run([...command, ...args], { cwd, input, signal: job.signal }) };
    } catch (error) {
      if (!job.signal.aborted) {
        void vscode.window.showErrorMessage(vscode.l10n.t('Referent could not make the report: {0}', causeOf(error)));
      }
      return undefined;
    }
  });
}

function chooseFormat() {
  const { t } = vscode.l10n;
  const formats = [
    {
      format: 'html',
      ending: 'report.html',
      label: t('Web page'),
      detail: t('Coloured chains, doubtful pronouns and the cast'),
    },
    { format: 'csv', ending: 'pronouns.csv', label: t('Spreadsheet'), detail: t('A row for each pronoun, as CSV') },
    {
      format: 'resolved',
      ending: 'resolved.txt',
      label: t('Resolved text'),
      detail: t('Names in place of pronouns, for machine translation'),
    },
    { format: 'conllu', ending: 'conllu', label: 'CoNLL-U', detail: t('CorefUD, for linguistic tools') },
  ];
  return vscode.window.showQuickPick(formats, { placeHolder: t('Which kind of report?') });
}

export async function exportReport(viewer: Viewer, clicked: unknown): Promise<void> {
  const { t } = vscode.l10n;
  const text = await chooseText(clicked, t('Choose a text'));
  const choice = text && (await chooseFormat());
  const report = choice && (await make(['resolve', '--format', choice.format], [text], choice.ending));
  if (!report) return;
  await viewer.show(report);
  if (await vscode.window.showInformationMessage(t('The report is ready.'), t('Save As…'))) await save(report);
}

export async function compareWithSource(viewer: Viewer, clicked: unknown): Promise<void> {
  const { t } = vscode.l10n;
  const chosen = await chooseText(clicked, t('Choose the translation'));
  const target = chosen?.scheme === 'untitled' ? await vscode.workspace.save(chosen) : chosen;
  if (!target) return;
  const texts = BILINGUAL.includes(extensionOf(target))
    ? [target]
    : [await askForFile(t('Choose the source text'), vscode.Uri.joinPath(target, '..')), target];
  if (!texts.every((text) => text !== undefined)) return;
  const report = await make(['compare', '--format', 'html'], texts, 'comparison.html');
  if (report) await viewer.show(report);
}
