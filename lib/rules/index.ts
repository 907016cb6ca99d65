// The guard's rules. The config's rule ids, the manual's table and the tests all come from these records.

import { OWN } from "./baton.ts";
import { DELETING } from "./deleting.ts";
import { GIT } from "./git.ts";
import type { Rule } from "./rule.ts";
import { SECRETS } from "./secrets.ts";
import { SYSTEMS } from "./systems.ts";

const ALL = { ...DELETING, ...GIT, ...SECRETS, ...SYSTEMS, ...OWN };

export type RuleId = keyof typeof ALL;
export const RULES: Record<RuleId, Rule> = ALL;
