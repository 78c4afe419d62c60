// Finds the `referent` program, and runs it for one job.

import { execFile } from 'node:child_process';
import * as path from 'node:path';
import * as vscode from 'vscode';

import { settings } from './settings';

const BUNDLED = path.join(__dirname, process.platform === 'win32' ? 'referent.exe' : 'referent');
/** The exit code of a job that went well and found something. */
const FOUND = 1;

export function chosenPath(): string {
  return settings().get('server.path', '');
}

export function programPath(): string {
  const program = chosenPath() || BUNDLED;
  // Any other path could be looked up in the workspace, which may not be trusted.
  if (!path.isAbsolute(program)) {
    throw new Error(vscode.l10n.t('{0} is not a full path', program));
  }
  return program;
}

/** The folder that paths in the settings count from. */
export function workingFolder(): string | undefined {
  return vscode.workspace.workspaceFolders?.find(({ uri }) => uri.scheme === 'file')?.uri.fsPath;
}

interface Job {
  cwd?: string;
  input?: string;
  signal?: AbortSignal;
}

/** Gives what the program prints, or fails with its own message. */
export function run(args: string[], { cwd, input, signal }: Job = {}): Promise<string> {
  return new Promise((resolve, reject) => {
    const options = { cwd, maxBuffer: Infinity, signal };
    const child = execFile(programPath(), args, options, (error, output, complaint) => {
      if (error?.code === 'ENOENT') {
        reject(new Error(vscode.l10n.t('there is no program at {0}', child.spawnfile)));
      } else if (error && !(error.code === FOUND && output)) {
        reject(new Error(complaint.trim() || error.message));
      } else {
        resolve(output);
      }
    });
    // A program that ends before it has read its input says why itself.
    child.stdin?.on('error', () => undefined).end(input);
  });
}

export function causeOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
