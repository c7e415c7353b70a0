/** The metadata key under which the template names each function's handler, for the local runtime to load. */
export const HANDLER_METADATA = 'legwork:handler';

/** CommonJS packages inside an ESM bundle still call `require`. */
export const REQUIRE_BANNER =
  "import { createRequire as createBundleRequire } from 'node:module'; const require = createBundleRequire(import.meta.url);";
