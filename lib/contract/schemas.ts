import * as z from "../deps/zod.ts";
import { anyObject } from "../text/shapes.ts";
import type { EventFields, EventName, HookEvent } from "./events.ts";

/** A detail that is absent or has an unexpected type is not worth refusing the event for. */
const detail = <T>(schema: z.Schema<T>) => z.orElse(z.optional(schema), undefined);

type Shape<Fields> = { [Key in keyof Fields]: z.Schema<Fields[Key]> };

const text = z.string();
const someText = detail(text);
const textOrEmpty = z.orElse(text, "");
const toolCall = () => ({ tool_name: text, tool_input: anyObject() });

// Functions, so that an event pays for building only its own schema.
const SHAPES: { [Name in EventName]?: () => Shape<EventFields[Name]> } = {
  SessionStart: () => ({ source: text }),
  SessionEnd: () => ({ reason: someText }),
  UserPromptSubmit: () => ({ prompt: text, source: someText }),
  UserPromptExpansion: () => ({ command_name: text, command_args: textOrEmpty, prompt: text }),
  PreToolUse: toolCall,
  PreSkillShellCommand: () => ({ ...toolCall(), command_name: textOrEmpty, invoked_by: textOrEmpty }),
  PostToolUse: toolCall,
  PostToolBatch: () => ({ tool_calls: z.orElse(z.array(z.looseObject(toolCall())), []) }),
  Stop: () => ({
    context_window: detail(z.looseObject({ context_window_size: z.number() })),
    stop_hook_active: detail(z.boolean()),
    last_assistant_message: someText,
    background_tasks: detail(
      z.array(z.looseObject({ id: text, type: text, status: text, description: textOrEmpty, command: someText })),
    ),
  }),
  StopFailure: () => ({ error: someText, error_details: someText, last_assistant_message: someText }),
  PreCompact: () => ({ trigger: someText }),
  PostCompact: () => ({ trigger: someText, compact_summary: someText }),
  Notification: () => ({ message: text, title: someText, notification_type: someText }),
};

/** Checks the common fields of every event, and the own fields of those that Baton uses. Unknown fields stay. */
export function parseEvent<Name extends EventName>(name: Name, payload: unknown): HookEvent<Name> {
  const schema = z.looseObject({
    session_id: text,
    transcript_path: textOrEmpty,
    cwd: text,
    ...SHAPES[name]?.(),
  });
  const result = schema.safeParse(payload);
  if (!result.success) {
    const field = result.error.issues[0]?.path.join(".");
    throw new Error(field ? `the payload has no valid "${field}"` : "the payload is not a JSON object");
  }
  const sent = result.data.hook_event_name ?? name;
  if (sent !== name) throw new Error(`this script is for ${name}, but is registered for ${String(sent)}`);
  return result.data as unknown as HookEvent<Name>;
}
