// The client's names for its tools. This file imports nothing, so the mods can use it too.
export const EDIT_TOOLS = ["Edit", "Write", "MultiEdit", "NotebookEdit"];
const SHELL_TOOLS = ["Bash", "Monitor"];

export const isEditTool = (tool: string): boolean => EDIT_TOOLS.includes(tool);
export const isShellTool = (tool: string): boolean => SHELL_TOOLS.includes(tool);

/** The file that a call of an edit tool names. */
export function editedPath(tool: string, input: Record<string, unknown>): string | undefined {
  const path = isEditTool(tool) && (input.file_path ?? input.notebook_path);
  return typeof path === "string" ? path : undefined;
}
