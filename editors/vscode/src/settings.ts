// The editor's settings, and the part of them that the server takes.

import { isDeepStrictEqual } from 'node:util';
import * as vscode from 'vscode';

/** Those that have the same name and form in referent.toml. The server refuses a key that it does not know. */
const SHARED = 'cache cast exclude hints language locale preset ranker tables threads weights'.split(' ');

export function settings(): vscode.WorkspaceConfiguration {
  return vscode.workspace.getConfiguration('referent');
}

/** A setting's value, unless that is its default, which the server knows best. */
function chosen(key: string): unknown {
  // Arrays and objects come as proxies, which never compare equal.
  const value: unknown = JSON.parse(JSON.stringify(settings().get(key, null)));
  return isDeepStrictEqual(value, settings().inspect(key)?.defaultValue) ? undefined : value;
}

function rules(): object {
  const limits: Record<string, object> = {
    ambiguous: { threshold: chosen('ambiguityThreshold') },
    distant: { sentences: chosen('distantSentences') },
  };
  const names = Object.keys(settings().inspect<object>('rules')?.defaultValue ?? {});
  const tables = names.map((rule) => [rule, { severity: chosen(`rules.${rule}`), ...limits[rule] }] as const);
  return Object.fromEntries(tables.filter(([, table]) => Object.values(table).some((value) => value !== undefined)));
}

export function serverSettings(): object {
  return { ...Object.fromEntries(SHARED.map((key) => [key, chosen(key)])), rules: rules() };
}

/** The same for a report, where no `initialize` request says what the editor's language is. */
export function reportSettings(): string {
  const locales: Record<string, string> = { 'zh-cn': 'zh-Hans', 'zh-tw': 'zh-Hant', ko: 'ko' };
  return JSON.stringify({ ...serverSettings(), locale: chosen('locale') ?? locales[vscode.env.language] });
}

/** Changes a setting where its present value comes from. */
export async function update(key: string, value: unknown): Promise<void> {
  const isGlobal = settings().inspect(key)?.workspaceValue === undefined;
  await settings().update(key, value, isGlobal);
}

/** Switches between hints on every pronoun and the hints that there were before. */
export async function toggleHints(memory: vscode.Memento): Promise<void> {
  const hints = settings().get<string>('hints');
  if (hints === 'all') {
    await update('hints', memory.get('hints', 'doubtful'));
  } else {
    await memory.update('hints', hints);
    await update('hints', 'all');
  }
}
