import { Refusal } from '../support/refusal.js';
import { quote } from '../support/text.js';

export function baseUrlOf(setting: string, url: string): string {
  if (!/^https?:\/\//.test(url) || !URL.canParse(url))
    throw new Refusal(`${setting} is ${quote(url)}, which is no http or https URL. Correct it.`);
  return url.replace(/\/+$/, '');
}

export function serverUrlBeside(apiUrl: string): string {
  return /\/api\/v\d$/.test(apiUrl) ? apiUrl.replace(/\/api\/v\d$/, '') : apiUrl.replace('//api.', '//');
}
