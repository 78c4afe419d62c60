// Referent's own requests, which docs/editors.md describes.

import {
  type Command,
  type Location,
  NotificationType,
  type Range,
  RequestType,
  type TextDocumentIdentifier,
  type TextDocumentPositionParams as Place,
} from 'vscode-languageclient/node';

export type { Place };

export interface Alias {
  name: string;
  count: number;
  first: Place;
}

export interface Member extends Alias {
  id: string;
  isLeading: boolean;
  colour: number;
  pronouns: string[];
  aliases: Alias[];
}

export interface Chain {
  name: string;
  isNamed: boolean;
  isLeading: boolean;
  colour: number;
  ranges: Range[];
}

export interface Heading {
  backwards: boolean;
  entity?: string;
}

export interface Step {
  name: string;
  location: Location;
  number: number;
  count: number;
}

export interface Pin {
  name: string;
  likelihood: string | null;
  sentence: string | null;
  command: Command;
}

export interface Pins {
  word: string;
  candidates: Pin[];
  others: Pin[];
  nothing: Command;
}

export interface Status {
  uri: string;
  languages: ('en' | 'zh' | 'ko')[];
  percent: number | null;
  failure: string | null;
}

interface InDocument {
  textDocument: TextDocumentIdentifier;
}

export const CAST = new RequestType<InDocument, Member[], void>('referent/cast');
export const CHAINS = new RequestType<InDocument & { range: Range }, Chain[], void>('referent/chains');
export const NEXT_MENTION = new RequestType<Place & Heading, Step | null, void>('referent/nextMention');
export const PINS = new RequestType<Place, Pins | null, void>('referent/pins');
export const STATUS = new NotificationType<Status>('referent/status');
export const CORRECT = 'referent.correct';
/** How many colours the server deals out. */
export const COLOURS = 10;
