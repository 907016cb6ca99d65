// The settings of Claude Code 2.1.358 in which a value of the wrong kind makes it ignore the whole file.
import * as z from "../deps/zod.ts";
import { anyObject, integerFrom } from "../text/shapes.ts";

/** A later client may take more. So these only ever lead to advice, and never to a refusal. */
export const KNOWN_CLIENT = "2.1.358";

export const HOOK_EVENTS =
  `PreToolUse PostToolUse PostToolUseFailure PostToolBatch Notification UserPromptSubmit UserPromptExpansion
  SessionStart SessionEnd Stop StopFailure Interrupt SubagentStart SubagentStop PreCompact PostCompact
  PreModelSwitch PostModelSwitch PermissionRequest PermissionDenied Setup TeammateIdle TaskCreated
  TaskCompleted Elicitation ElicitationResult ConfigChange WorktreeCreate WorktreeRemove InstructionsLoaded
  CwdChanged FileChanged DirectoryAdded MessageDisplay PreSkillShellCommand`.split(/\s+/);

/** A bad entry under one of these costs the whole file. Under the others it costs only itself. */
export const STRICT_EVENTS = ["PreToolUse", "PermissionRequest"];

interface Kind {
  /** Separated by white space. A dot leads into an object. */
  names: string;
  schema: z.Schema;
  expects: string;
}

const choice = (names: string, ...values: string[]): Kind => ({
  names,
  schema: z.oneOf(values),
  expects: values.map((value) => `"${value}"`).join(" or "),
});

export const KINDS: Kind[] = [
  {
    names: `$schema apiKeyHelper customHeadersHelper proxyAuthHelper awsCredentialExport awsAuthRefresh
      gcpAuthRefresh processWrapper attributionProject model prUrlTemplate otelHeadersHelper outputStyle
      language advisorModel agent minimumVersion requiredMinimumVersion requiredMaximumVersion
      downloadsMirrorUrl plansDirectory timeZone autoMemoryDirectory claudeMd pluginTrustMessage timeFormat
      attribution.commit attribution.pr`,
    schema: z.string(),
    expects: "a string",
  },
  {
    names: `respectGitignore syncClaudeAiSkills syncClaudeAiPlugins wslInheritsWindowsSettings includeCoAuthoredBy
      includeGitInstructions enforceAvailableModels enableAllProjectMcpServers disableClaudeAiConnectors
      disableBundledSkills disableAllHooks disableReplyCheck disableAgentView disableRemoteControl
      disableWorkflows disableArtifact enableArtifact enableWorkflows workflowKeywordTriggerEnabled
      disableSkillShellExecution disableWindowsBashCommandSplit bashEditDiffEnabled respondToBashCommands
      allowManagedHooksOnly allowManagedPermissionRulesOnly allowManagedMcpServersOnly allowAllClaudeAiMcps
      allowClaudeInChromeWithManagedMcp disableCommandPluginSources disableSideloadFlags
      allowNestedModelAccessUnderForceLogin forceRemoteSettingsRefresh skipWebFetchPreflight spinnerTipsEnabled
      syntaxHighlightingDisabled terminalTitleFromRename alwaysThinkingEnabled fastMode fastModePerSessionOptIn
      promptSuggestionEnabled emojiCompletionEnabled showClearContextOnPlanAccept channelsEnabled
      prefersReducedMotion autoMemoryEnabled autoDreamEnabled showThinkingSummaries
      skipDangerousModePermissionPrompt verbose autoCompactEnabled precomputeCompactionEnabled idleCompaction
      switchModelsOnFlag autoContinueAtUsageLimit autoScrollEnabled wheelScrollAccelerationEnabled
      fileCheckpointingEnabled showTurnDuration showMessageTimestamps terminalProgressBarEnabled
      todoFeatureEnabled remoteControlAtStartup isolatePeerMachines autoUploadSessions inputNeededNotifEnabled
      agentPushNotifEnabled skipAutoPermissionPrompt useAutoModeDuringPlan voiceEnabled sandbox.enabled`,
    schema: z.boolean(),
    expects: "true or false",
  },
  {
    names: `hooks env permissions modelOverrides skillOverrides worktree sandbox spinnerVerbs pluginConfigs remote
      voice autoMode`,
    schema: anyObject(),
    expects: "an object",
  },
  {
    names: `fallbackModel availableModels enabledMcpjsonServers disabledMcpjsonServers allowedHttpHookUrls
      httpHookAllowedEnvVars pluginSuggestionMarketplaces companyAnnouncements claudeMdExcludes
      permissions.additionalDirectories`,
    schema: z.array(z.string()),
    expects: "a list of strings",
  },
  {
    names: `permissions.allow permissions.ask permissions.deny allowedChannelPlugins sshConfigs
      strictKnownMarketplaces allowedMarketplaces blockedMarketplaces`,
    schema: z.array(z.unknown()),
    expects: "a list",
  },
  {
    names: "desktopSessionCleanupPeriodDays skillListingMaxDescChars skillListingBudgetFraction feedbackSurveyRate",
    schema: z.number(),
    expects: "a number",
  },
  { names: "cleanupPeriodDays", schema: integerFrom(1), expects: "a whole number, at least 1" },
  { names: "attribution", schema: z.union([z.boolean(), anyObject()]), expects: "an object, true or false" },
  {
    names: "statusLine fileSuggestion",
    schema: z.looseObject({ type: z.literal("command"), command: z.string() }),
    expects: 'like { "type": "command", "command": "…" }',
  },
  {
    names: "enabledPlugins",
    schema: z.record(z.string(), z.union([z.boolean(), z.array(z.string()), anyObject()])),
    expects: "an object that maps each plugin to true or false",
  },
  choice("permissions.defaultMode", "default", "manual", "acceptEdits", "auto", "plan", "dontAsk", "bypassPermissions"),
  choice("permissions.disableBypassPermissionsMode disableAutoMode disableDeepLinkRegistration", "disable"),
  choice("autoUpdatesChannel", "latest", "stable", "rc"),
  choice("defaultShell", "bash", "powershell"),
  choice("defaultView", "chat", "transcript"),
  choice("tui", "default", "fullscreen"),
];
