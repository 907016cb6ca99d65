/** In tokens. The autopilot mod bundles this file, so it imports nothing. */
export interface Window {
  /** The smaller of the model's window and the compaction window. */
  size: number;
  compactsAt: number;
}
