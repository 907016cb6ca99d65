// Tells a server or watcher, which nobody waits for, from a background command that will end.
const LASTS = [
  /(?:^|[\s:/.-])(?:dev|serve|server|runserver|start|watch|watchAll|preview)(?:\.[a-z]+)?(?:\s|$)/,
  /\b(?:uvicorn|gunicorn|nodemon|storybook|ngrok|port-forward|flask run|rails s)\b|\bvite(?:\s+-|\s*$)/,
  /\b(?:tail|logs) -[fF]|\bcompose\b.* up(?!.* (?:-d|--detach)\b)/,
];
/** Here such a word names a target, or a wait that has an end. */
const ENDS = /\bgh (?:run|pr) |^(?!.*watch).*(?<!\S)(?:pytest|test|build|install)(?:[\s:]|$)/;

export const runsForGood = (command: string): boolean =>
  command.split(/&&|[;\n]/).some((step) => !ENDS.test(step) && LASTS.some((pattern) => pattern.test(step)));
