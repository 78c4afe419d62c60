// The Cast view: who is in the manuscript, under which names, and merging and splitting them.

import { isDeepStrictEqual } from 'node:util';
import * as vscode from 'vscode';

import { themeColour } from './colours';
import { currentEditor, identify } from './documents';
import { type Alias, CAST, CORRECT, type Member, type Place } from './protocol';
import { coalesced } from './refresh';
import type { Server } from './server';

/** A member of the cast, or one of its other names. */
export interface Row {
  member: Member;
  alias?: Alias;
}

function otherNames({ name, aliases }: Member): Alias[] {
  return aliases.filter((alias) => alias.name !== name);
}

function summary(member: Member): string {
  const parts = [
    `${member.count}×`,
    member.pronouns.join('/'),
    otherNames(member)
      .map(({ name }) => name)
      .join(', '),
  ];
  return parts.filter(Boolean).join(' · ');
}

function tooltip(member: Member): string {
  const { t } = vscode.l10n;
  const names = otherNames(member).map(({ name }) => name);
  const lines = [
    member.name,
    t('Mentions: {0}', member.count),
    member.pronouns.length > 0 && t('Pronouns: {0}', member.pronouns.join(', ')),
    names.length > 0 && t('Also called: {0}', names.join(', ')),
    t('Click to go to the next mention'),
  ];
  return lines.filter(Boolean).join('\n');
}

function memberItem(member: Member): vscode.TreeItem {
  const { Collapsed, None } = vscode.TreeItemCollapsibleState;
  return {
    id: member.id,
    label: member.name,
    description: summary(member),
    tooltip: tooltip(member),
    iconPath: new vscode.ThemeIcon(
      member.isLeading ? 'circle-large-filled' : 'circle-large-outline',
      themeColour(member.colour),
    ),
    collapsibleState: otherNames(member).length > 0 ? Collapsed : None,
    contextValue: 'member',
    command: { title: member.name, command: 'referent.cast.next', arguments: [{ member }] },
  };
}

function aliasItem(member: Member, { name, count }: Alias): vscode.TreeItem {
  return { id: `${member.id}/${name}`, label: name, description: `${count}×`, contextValue: 'alias' };
}

async function correct(at: Place, kind: 'same' | 'different', other: Member): Promise<void> {
  // The name may stand in a chapter that is closed.
  await vscode.workspace.openTextDocument(vscode.Uri.parse(at.textDocument.uri));
  await vscode.commands.executeCommand(CORRECT, { ...at, kind, other: other.name });
}

export class Cast implements vscode.TreeDataProvider<Row> {
  private members: Member[] = [];
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChangeTreeData = this.changed.event;

  constructor(private readonly server: Server) {}

  show(): vscode.Disposable {
    const view = vscode.window.createTreeView('referent.cast', { treeDataProvider: this });
    const refresh = coalesced(() => this.refresh(view));
    refresh();
    return vscode.Disposable.from(
      view,
      view.onDidChangeVisibility(refresh),
      this.server.onDidChange(refresh),
      vscode.window.onDidChangeActiveTextEditor(refresh),
    );
  }

  getChildren(row?: Row): Row[] {
    if (!row) return this.members.map((member) => ({ member }));
    return otherNames(row.member).map((alias) => ({ member: row.member, alias }));
  }

  getTreeItem({ member, alias }: Row): vscode.TreeItem {
    return alias ? aliasItem(member, alias) : memberItem(member);
  }

  async merge({ member }: Row): Promise<void> {
    const others = this.members.filter(({ id }) => id !== member.id);
    const choices = others.map((other) => ({ label: other.name, description: summary(other), other }));
    const placeHolder = vscode.l10n.t('Who is the same as {0}?', member.name);
    const choice = await vscode.window.showQuickPick(choices, { placeHolder, matchOnDescription: true });
    if (choice) await correct(member.first, 'same', choice.other);
  }

  async split({ member, alias }: Row): Promise<void> {
    if (alias) await correct(alias.first, 'different', member);
  }

  private async refresh(view: vscode.TreeView<Row>): Promise<void> {
    if (!view.visible) return;
    const document = currentEditor()?.document;
    const members = (document && (await this.server.ask(CAST, { textDocument: identify(document) }))) ?? [];
    if (!isDeepStrictEqual(members, this.members)) {
      this.members = members;
      this.changed.fire();
    }
  }
}
