// What a stemmer does not know about English, or about how programmers shorten it.
import { wordList } from "../text/words.ts";

/** Too common to tell conversations apart. Leaving them out also brings the words around them together. */
export const FILLER = new Set(
  wordList(`a about also am an and are as at be been being but by can could d did do does for from had has have how i
    if in into is it its just let ll m me my of on or our please re s should so t than that the their them then there
    these they this those to us ve was we were what when where which while who why will with would you your`),
);

/** They help to rank, but a conversation that has only these is not the one that was meant. */
export const VAGUE = wordList(
  "add bug change code error fail file fix get issue make new problem run test update use work",
);

/** The words of a group count as the same. The first is the one that the others are filed under. */
export const SAME_WORDS = wordList(`
  begin/began/begun bind/bound break/broke/broken bring/brought build/built catch/caught choose/chose/chosen come/came
  draw/drew/drawn fall/fell/fallen find/found forget/forgot/forgotten freeze/froze/frozen get/got give/gave/given
  go/went/gone/goes grow/grew/grown hang/hung hide/hid/hidden hold/held keep/kept know/knew/known lose/lost make/made
  override/overrode/overridden overwrite/overwrote/overwritten pay/paid rebuild/rebuilt rewind/rewound
  rewrite/rewrote/rewritten run/ran see/saw/seen send/sent show/shown spend/spent stick/stuck take/took/taken
  tell/told think/thought throw/threw/thrown undo/undid/undone understand/understood write/wrote/written

  analysis/analyses/analyze/analyse cache/cached child/children index/indices/indexes person/people status/statuses
  alias/aliases fail/failure

  app/application arg/argument auth/authenticate config/configure db/database dep/dependency dev/development
  dir/directory doc/documentation env/environment id/ids info/information init/initialize/initialise k8s/kubernetes
  lib/library max/maximum min/minimum msg/message param/parameter perf/performance pr/prs prod/production
  repo/repository spec/specification sync/synchronize/synchronise temp/temporary/tmp util/utility var/variable
`).map((group) => group.split("/"));

/** "Last week's conversation about OAuth" is a search for OAuth. */
export const ABOUT_THE_CONVERSATION =
  /\b(?:(?:last|this) (?:week|month|night)|yesterday)(?:['’]s)?\b|\b(?:conversation|chat|session) (?:about|where)\b/gi;
