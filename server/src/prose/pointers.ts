import type { Language } from './languages/language';

/** The sentences that replace a moved section, in one language. None of them sets a condition of its own. */
export interface Pointers {
  /** For reference material. The heading above the sentence says what the file holds. */
  see(link: string): string;
  /** The same with the file's subheadings, each on a line of its own below. */
  seeTopics(link: string): string;
  /** For anything else, which the model must read as surely as it did before. */
  read(link: string): string;
}

const ENGLISH: Pointers = {
  see: (link) => `See ${link}.`,
  seeTopics: (link) => `See ${link} for:`,
  read: (link) => `Read ${link} in full. It is part of these instructions.`,
};

const POINTERS: Readonly<Record<string, Pointers>> = {
  de: {
    see: (link) => `Siehe ${link}.`,
    seeTopics: (link) => `Siehe ${link} zu diesen Themen:`,
    read: (link) => `Lies ${link} vollständig. Die Datei ist Teil dieser Anleitung.`,
  },
  fr: {
    see: (link) => `Voir ${link}.`,
    seeTopics: (link) => `Voir ${link} pour :`,
    read: (link) => `Lis ${link} en entier. Ce fichier fait partie de ces instructions.`,
  },
  es: {
    see: (link) => `Consulta ${link}.`,
    seeTopics: (link) => `Consulta ${link} para:`,
    read: (link) => `Lee ${link} completo. Forma parte de estas instrucciones.`,
  },
  zh: {
    see: (link) => `参见 ${link}。`,
    seeTopics: (link) => `以下内容参见 ${link}：`,
    read: (link) => `完整阅读 ${link}，它是本说明的一部分。`,
  },
  ja: {
    see: (link) => `${link} を参照。`,
    seeTopics: (link) => `次の内容は ${link} を参照。`,
    read: (link) => `${link} を最後まで読むこと。この指示の一部である。`,
  },
};

/** English stands in for a language that has no sentences here. */
export const pointersIn = (language: Language | undefined): Pointers => POINTERS[language?.code ?? ''] ?? ENGLISH;
