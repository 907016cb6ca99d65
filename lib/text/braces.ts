const MOST_CHOICES = 1000;

/** A glob such as `*.{ts,js}` as its choices. Past the limit, the remaining groups become `*`. */
export function withoutBraces(glob: string, most = MOST_CHOICES): string[] {
  const [group, inside] = /\{([^{}]*)\}/.exec(glob) ?? [];
  if (!group || !inside) return [glob];
  const choices = inside.split(",");
  const allowed = choices.length > most ? ["*"] : choices;
  return allowed.flatMap((choice) =>
    withoutBraces(
      glob.replace(group, () => choice),
      most / allowed.length,
    ),
  );
}
