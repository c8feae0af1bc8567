import { englishDataset, englishRecommendedTransformers, RegExpMatcher } from "obscenity";

// The library's patterns are made for chat, and find words inside Dickson, Fukuda and Zhenggang.
// In a name, a match counts only if it is the whole of a word.
const matcher = new RegExpMatcher({ ...englishDataset.build(), ...englishRecommendedTransformers });

/** Whole words that the library refuses, and that many people are called. */
const NAMES = new Set(
  "abo bich dick dyke fack feck felch fk fock fu fuk hooker kanal ngga sanal semen shiting".split(" "),
);
/** What may stand beside a match in one word, as in "dumbass" and "wankers". */
const LEADS = /^(?:bad|big|bull|dip|dumb|fat|horse|jack|my|suck|x{2,})/;
const ENDINGS = /^(?:bag|ed|er|face|got|head|hole|hub|ing|ion|ity|lord|star|sucker|ter|ties|ty|y|x{2,})?s?$/;
/** The endings that make an insult even of one of those names. */
const INSULTS = /^(?:face|head|hole|sucker)s?$/;
/** No ordinary name has one of these inside it. */
const ANYWHERE = /f+u+c+k|(?<!s)nigg(?:er|a(?!rd))|bitch|faggot|asshole|cocksuck|blowjob|dildo|whore(?!h)/;
/** The library knows only English. These are insults wherever they stand. */
const CHINESE =
  /[傻煞][逼屄]|[操肏草]你[妈媽娘]|[肏屄]|[鸡雞]巴|婊子|狗日的|王八蛋|他[妈媽]的|你[妈媽]死|强奸|強姦|支那/;

/** Whether the words of a name, from `readingsOf`, are obscene or a slur. */
export function isProfane(words: readonly string[]): boolean {
  if (CHINESE.test(words.join(""))) return true;
  // "f u c k" is one word.
  const joined = words.join(" ").replace(/(?<=\b[a-z]) (?=[a-z]\b)/g, "");
  return [...new Set(joined.split(" "))].some((word) => ANYWHERE.test(word) || isProfaneWord(word));
}

function isProfaneWord(word: string): boolean {
  if (NAMES.has(word) || !/[a-z]/.test(word)) return false;
  // Some patterns match only at the start of a word.
  const unled = word.replace(LEADS, "");
  return [...new Set([word, unled])].some((rest) =>
    matcher.getAllMatches(rest).some(({ startIndex, endIndex }) => {
      const [found, ending] = [rest.slice(0, endIndex + 1), rest.slice(endIndex + 1)];
      return startIndex === 0 && (NAMES.has(found) ? INSULTS : ENDINGS).test(ending);
    }),
  );
}
