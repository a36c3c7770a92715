// The types of dom.js and of htmx, for the modules that are type-checked.
export const IS_ON_PHONE: boolean;
export const NO_SIGNAL: string;
export function on<E extends HTMLElement = HTMLElement, K extends keyof DocumentEventMap = "click">(
  type: K, selector: string, handle: (element: E, event: DocumentEventMap[K]) => void): void;
export function make<K extends keyof HTMLElementTagNameMap>(
  tag: K, properties?: object, ...children: (Node | string)[]): HTMLElementTagNameMap[K];
export function parse(html: string): DocumentFragment;
export function sentenceIn(html: string): string | undefined;
export function toast(sentence: string): void;
export interface Kept<T> { get(): T; set(value: T): void }
export function kept<T>(key: string, empty: T): Kept<T>;

declare global {
  interface Navigator {
    /** Only Apple's browsers have this. It is true in an app on the home screen. */
    standalone?: boolean;
  }
  const htmx: {
    ajax(method: string, url: string, options: object): Promise<void>;
    swap(options: object): Promise<void>;
  };
}
