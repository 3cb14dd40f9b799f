// The server's own messages. `docs/editors.md` describes them.

import { NotificationType, type Position, type Range, RequestType } from 'vscode-languageclient/node';

export interface CommandArguments {
  uri: string;
  position?: Position;
  chip?: string;
  time?: boolean;
  pipeline?: string | null;
  scope?: 'file' | 'function';
}

export interface Listing {
  text: string;
  map: (Range | null)[];
  version: number;
  warnings: string[];
}

export interface Side {
  title: string;
  text: string;
}

export interface Comparison extends Side {
  before: Side;
}

export type Stream = 'stdout' | 'stderr';

export interface Output {
  stream: Stream;
  text: string;
}

export interface Replies {
  run: { status: number | null } & Record<Stream, string>;
  showNvvm: Listing;
  showLlvm: Listing;
  showPtx: Listing;
  previewPasses: Comparison;
  compareSnapshots: Comparison;
}

export interface Status {
  version: string;
  chip: string;
  chipOrigin: string;
  device: string;
  chips: string[];
}

export interface Pass {
  name: string;
  summary: string;
}

type Conversion = RequestType<{ uri: string }, { output: string }, void>;

export const statusRequest = new RequestType<Partial<CommandArguments>, Status, void>('mlir-analyzer/status');
export const passesRequest = new RequestType<object, Pass[], void>('mlir-analyzer/passes');
export const fromBytecodeRequest: Conversion = new RequestType('mlir/convertFromBytecode');
export const toBytecodeRequest: Conversion = new RequestType('mlir/convertToBytecode');
export const outputNotification = new NotificationType<Output>('mlir-analyzer/output');
