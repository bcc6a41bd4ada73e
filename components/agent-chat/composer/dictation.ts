/** Turns a recording into text, as a host's speech service does. */
export type Transcribe = (audio: Blob) => Promise<string>;

/** A microphone that is on. `heard` resolves after `stop`, or when the browser hears the person finish. */
export interface Listening {
  stop(): void;
  /** Turns the microphone off and throws away what it heard. */
  abandon(): void;
  heard: Promise<string>;
}

interface Recognizer {
  lang: string;
  onresult(event: { results: SpeechRecognitionResultList }): void;
  onerror(event: { error: string }): void;
  onend(): void;
  start(): void;
  stop(): void;
  abort(): void;
}

/** A way to start listening, or `undefined` where neither the host nor the browser has one. */
export function findDictation(transcribe: Transcribe | undefined, language: string): (() => Listening) | undefined {
  // A host with its own service has chosen where audio goes, so the browser's is no fallback. Plain HTTP has no microphone.
  if (transcribe) return navigator.mediaDevices && (() => record(transcribe));
  const browser = globalThis as Partial<Record<'SpeechRecognition' | 'webkitSpeechRecognition', new () => Recognizer>>;
  const Recognition = browser.SpeechRecognition ?? browser.webkitSpeechRecognition;
  return Recognition && (() => recognize(new Recognition(), language));
}

function recognize(recognizer: Recognizer, language: string): Listening {
  let text = '';
  const heard = new Promise<string>((resolve, reject) => {
    // eslint-disable-next-line local/supported-browsers -- Reached only where speech recognition exists.
    recognizer.onresult = ({ results }) => (text = Array.from(results, ([best]) => best.transcript).join(' '));
    recognizer.onerror = ({ error }) =>
      ['no-speech', 'aborted'].includes(error) ? resolve('') : reject(new Error(error));
    recognizer.onend = () => resolve(text);
    recognizer.lang = language;
    recognizer.start();
  });
  return { stop: () => recognizer.stop(), abandon: () => recognizer.abort(), heard };
}

function record(transcribe: Transcribe): Listening {
  let end: (keep: boolean) => void;
  const ended = new Promise<boolean>((resolve) => (end = resolve));

  async function hear(): Promise<string> {
    const microphone = await navigator.mediaDevices.getUserMedia({ audio: true });
    let audio: Promise<Blob>;
    try {
      const recorder = new MediaRecorder(microphone);
      audio = new Promise((resolve) => (recorder.ondataavailable = ({ data }) => resolve(data)));
      recorder.start();
      await ended;
      recorder.stop();
    } finally {
      for (const track of microphone.getTracks()) track.stop();
    }
    return (await ended) ? transcribe(await audio) : '';
  }
  return { stop: () => end(true), abandon: () => end(false), heard: hear() };
}
