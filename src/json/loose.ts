// Reads JSON that came from elsewhere, where any part may be missing or of another type.
import { isObject, type Json, type JsonObject } from './json.ts';

export const objectIn = (value: Json | undefined): JsonObject => (isObject(value) ? value : {});

export const itemsIn = (value: Json | undefined) => (Array.isArray(value) ? value.filter(isObject) : []);

export const textIn = (value: Json | undefined) => (typeof value === 'string' ? value : '');
